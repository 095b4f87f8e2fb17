// The host's saved games.

import { div, li, p, span, ul } from "../core/dom.js";
import { t } from "../core/strings.js";
import { button } from "../widgets/controls.js";
import { useReply } from "../widgets/reply.js";

/**
 * @param {{socket: import("../core/socket.js").Socket, create: import("./lobby.js").Create}} props
 * @returns {Child}
 */
export function Saves({ socket, create }) {
  const { reply, notice } = useReply(socket, "saves");
  if (!reply) return notice;
  const rows = reply.saves.map(({ id, title, turn, when, over }) =>
    li(
      "entry",
      div(
        "grow",
        span("name", title),
        span("detail", t("turn {turn}, saved {when}", { turn, when })),
      ),
      button(over ? t("Replay") : t("Carry on"), () => create({ save: id, lang: undefined })),
    ),
  );
  return rows.length ? ul("entries", rows) : p("detail", t("There are no saved games yet."));
}
