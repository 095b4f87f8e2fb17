// The controls of a replay.

import { div } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { h } from "../vendor/preact.js";
import { button, selectField } from "../widgets/controls.js";

/**
 * @param {{replay: import("../table/replay.js").Replay}} props
 * @returns {Child}
 */
export function ReplayBar({ replay }) {
  const session = useSession();
  const mayPry = session.room.you.seat !== null || session.room.you.is_host;
  const turn = replay.position?.update.turn ?? 0;
  const slider = h("input", {
    type: "range",
    min: 0,
    max: replay.position?.last_turn ?? 0,
    // It follows the replay, but is left alone while it is dragged.
    ref: (/** @type {HTMLInputElement | null} */ input) => {
      if (input && !input.matches(":active")) input.value = String(turn);
    },
    "aria-label": t("Turn {turn}", { turn }),
    onChange: (event) =>
      replay.goToTurn(Number(/** @type {HTMLInputElement} */ (event.target).value)),
  });
  /** @type {[string, string][]} */
  const seats = (mayPry ? session.room.seats : []).map(({ seat, name }) => [String(seat), name]);
  const style = { class: "bare", repeats: true };
  const step = () => {
    replay.pause();
    replay.playback.skip();
    replay.step();
  };
  return div(
    "replay",
    div(
      "buttons",
      button(t("The turn before"), () => replay.goToTurn(turn - 1), { ...style, icon: "back" }),
      replay.isPlaying
        ? button(t("Pause"), () => replay.pause(), { class: "bare primary", icon: "pause" })
        : button(t("Play on"), () => replay.play(), {
            class: "bare primary",
            icon: "play",
            disabled: replay.isAtEnd,
          }),
      button(t("Next step"), step, { ...style, icon: "next", disabled: replay.isAtEnd }),
      slider,
    ),
    div(
      "buttons",
      selectField(
        t("Seen by"),
        String(replay.seat ?? ""),
        [["", t("An onlooker")], ...seats],
        (seat) => replay.seeAs(seat ? Number(seat) : null),
      ),
      button(t("Leave the replay"), () => session.stopReplay(), { icon: "close" }),
    ),
  );
}
