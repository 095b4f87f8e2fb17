// What interrupts play: a vote, or a rule that has failed.

import { div, p } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "../widgets/controls.js";
import { toast } from "../widgets/toasts.js";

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

/**
 * @param {string} heading
 * @param {string} fault
 * @param {...Child} remedies
 * @returns {Child} The report is for the rules' author, so it starts folded.
 */
function failure(heading, fault, ...remedies) {
  const report = h("details", null, h("summary", null, t("What went wrong")), p("fault", fault));
  return div("notice", div("grow", p("name", heading), report), div("buttons", remedies));
}

/**
 * @param {{fault: string}} props
 * @returns {Child}
 */
function Halt({ fault }) {
  const session = useSession();
  const { you } = session.room;
  // The same error may come straight back, and then nothing else would show.
  const retry = async () => (await session.send("retry")) && toast(t("Trying again…"));
  return failure(
    t("Play has stopped on an error."),
    fault,
    you.is_host && button(t("Try again"), retry),
    you.seat !== null && button(t("Undo"), () => session.undo(), { icon: "undo" }),
  );
}

/** @returns {Child} */
export function Notices() {
  const session = useSession();
  const [dismissed, dismiss] = useState("");
  const { vote, notice, phase } = session.room;
  const fault = [notice, ...(session.shown.update?.errors ?? [])].filter(Boolean).join("\n");
  const { failed } = session;
  const forget = button(t("Close"), () => session.forgetFailure(), { class: "small" });
  const close = button(t("Close"), () => dismiss(fault));
  return h(
    "div",
    { class: "notices", role: "alert" },
    vote && h(Ballot, { vote }),
    failed &&
      failed.question === session.question?.id &&
      failure(t("That answer met an error, so nothing has changed."), failed.message, forget),
    phase === "halted"
      ? h(Halt, { fault })
      : fault && fault !== dismissed && div("notice", p("fault grow", fault), close),
  );
}
