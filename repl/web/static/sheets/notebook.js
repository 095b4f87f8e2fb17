// What this seat knows of each rival, with its own notes.

import { plain } from "../board/contents.js";
import { text } from "../board/text.js";
import { div, h3, li, p, span, ul } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button, form, textField } from "../widgets/controls.js";
import { useReply } from "../widgets/reply.js";
import { toast } from "../widgets/toasts.js";

/**
 * @param {Rival} rival
 * @returns {Child} The roles that they could hold, pool by pool.
 */
function roles({ roles: all, is_seen }) {
  return [...new Set(all.map(({ pool }) => pool))].map((pool) => {
    const names = all
      .filter((role) => role.pool === pool)
      .map((role, at) => [at > 0 && t(", "), text(role.name)]);
    return p(
      "",
      span("token", is_seen ? t("Known") : t("Could be"), pool && ` ${pool}`),
      " ",
      names,
    );
  });
}

/**
 * @param {{rival: Rival}} props
 * @returns {Child}
 */
function Entry({ rival }) {
  const session = useSession();
  const [mark, setMark] = useState(rival.mark);
  const [kept, setKept] = useState(rival.mark);
  const keep = async () => {
    if (mark === kept || !(await session.send("mark", { seat: rival.seat, text: mark }))) return;
    setKept(mark);
    toast(t("Noted."));
  };
  const clues = rival.clues.map((clue) =>
    li("", span("caption", t("Turn {turn}", { turn: clue.turn })), " ", text(clue.text)),
  );
  const label = t("Your note on {player}", { player: plain(rival.name) });
  return h(
    "section",
    { class: "rival", onChange: keep },
    h3("", text(rival.name)),
    roles(rival),
    clues.length > 0 && ul("clues", clues),
    form(
      "buttons",
      () => {},
      textField(label, mark, setMark, { most: 60, isBare: true }),
      mark !== kept && button(t("Done"), "submit", { class: "small" }),
    ),
  );
}

/** @returns {Child} It is asked for again as the log grows, once the screen has caught up. */
export function Notebook() {
  const { socket, live, room } = useSession();
  const version = [room.lang, room.game_number, live.isBehind || live.log.length].join();
  const { reply, notice } = useReply(socket, "notebook", {}, version);
  if (!reply) return div("notebook", notice);
  const rivals = reply.rivals.map((rival) =>
    h(Entry, { rival, key: `${room.game_number}-${rival.seat}` }),
  );
  return div("notebook", rivals);
}
