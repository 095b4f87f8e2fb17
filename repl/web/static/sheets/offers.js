// The quiet offers: what a player may do at almost any moment, though play does not stop for it.

import { div, p, ul } from "../core/dom.js";
import { t } from "../core/strings.js";
import { Option } from "../dock/options.js";
import { useSession } from "../table/session.js";
import { h } from "../vendor/preact.js";
import { button, checkField } from "../widgets/controls.js";

/** @returns {Child} */
function Offers() {
  const session = useSession();
  const { offers = [], queued = [] } = session.live.update ?? {};
  const options = offers.map((option) =>
    h(Option, {
      option,
      isOff: queued.includes(option.key),
      isQueued: queued.includes(option.key),
      take: () => session.takeOffer(option.key),
    }),
  );
  return div(
    "stack",
    p("detail", t("Each is done at once if it can be, and otherwise at your next chance.")),
    ul("options listed", options),
    queued.length > 0 && button(t("Forget what is queued"), () => session.send("unqueue")),
    checkField(t("Stop and ask me each time"), "", session.room.you.stops, (on) =>
      session.send("stops", { on }),
    ),
  );
}

/** @returns {import("../table/session.js").OpenSheet} */
export function offersSheet() {
  return { title: t("At any time"), draw: () => h(Offers, null) };
}
