// What interrupts play: a vote, or a rule that has failed.

import { div, p } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "../widgets/controls.js";

/**
 * @param {{vote: Vote}} props
 * @returns {Child}
 */
function Ballot({ vote }) {
  const session = useSession();
  const { seats, you } = session.room;
  const player = seats[vote.by]?.name ?? "";
  const players = vote.waiting.map((seat) => seats[seat]?.name).join(t(", "));
  /** @type {(agree: boolean) => () => unknown} */
  const cast = (agree) => () => session.send("vote", { number: vote.number, agree });
  const proposal =
    vote.about === "undo"
      ? t("{player} asks to take an answer back.", { player })
      : t("{player} asks for a rematch.", { player });
  const buttons = vote.waiting.includes(you.seat ?? -1)
    ? [button(t("Agree"), cast(true), { class: "primary" }), button(t("Refuse"), cast(false))]
    : [
        p("detail", t("Waiting for {players}.", { players })),
        vote.by === you.seat && button(t("Withdraw"), cast(false)),
      ];
  return div("notice", p("grow name", proposal), div("buttons", buttons));
}

/** @returns {Child} */
export function Notices() {
  const session = useSession();
  const [dismissed, dismiss] = useState("");
  const { vote, notice, phase, you } = session.room;
  const fault = [notice, ...(session.shown.update?.errors ?? [])].filter(Boolean).join("\n");
  const isHalted = phase === "halted";
  const remedies = isHalted
    ? [
        you.is_host && button(t("Try again"), () => session.send("retry")),
        you.seat !== null && button(t("Undo"), () => session.undo(), { icon: "undo" }),
      ]
    : button(t("Close"), () => dismiss(fault));
  return h(
    "div",
    { class: "notices", role: "alert" },
    vote && h(Ballot, { vote }),
    fault &&
      (isHalted || fault !== dismissed) &&
      div("notice", p("fault grow", fault), div("buttons", remedies)),
  );
}
