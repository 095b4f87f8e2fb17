// The foot of the screen: the news, the question, this seat's hand and its tools.

import { contentsOf } from "../board/contents.js";
import { sharedPanel } from "../board/panels.js";
import { pawn } from "../board/tokens.js";
import { classes, div, h2, span } from "../core/dom.js";
import { t } from "../core/strings.js";
import { endingSheet, verdict } from "../sheets/ending.js";
import { offersSheet } from "../sheets/offers.js";
import { whyNotSheet } from "../sheets/why.js";
import { useSession } from "../table/session.js";
import { JoinForm } from "../table/waiting.js";
import { h } from "../vendor/preact.js";
import { button } from "../widgets/controls.js";
import { News } from "./news.js";
import { Notices } from "./notices.js";
import { QuestionBox } from "./question.js";
import { ReplayBar } from "./replay-bar.js";
import { SecretButton } from "./secret.js";

/** @returns {Child} */
function Tools() {
  const session = useSession();
  const { question, shown, room, canAnswer } = session;
  const update = /** @type {Update} */ (shown.update);
  const small = "small quiet";
  const { seat, is_host: isHost } = room.you;
  const isSeated = seat !== null && !update.over && !session.replay;
  const isPlaying = isSeated && !room.seats[seat]?.bot;
  const takeBack = () => session.send("bot", { seat, bot: null });
  const offers = update.offers.length + update.queued.length;
  const hasChoice = !!question && question.options.length > 1;
  const canWave =
    hasChoice && question.options.at(-1)?.kind === "pass" && update.active !== update.seat;
  return div(
    "tools",
    h(SecretButton, null),
    isSeated &&
      !isPlaying &&
      (isHost
        ? button(t("Take your seat back"), takeBack, { class: "small", icon: "people" })
        : span("grow detail", t("A bot is playing your seat. The host can give it back."))),
    isPlaying && [
      (offers > 0 || room.you.stops) &&
        button(
          update.queued.length ? t("Queued") : t("At any time"),
          () => session.openSheet(offersSheet()),
          { class: "small extra", icon: "clock" },
        ),
      canWave &&
        button(t("Not this turn"), () => session.answer("wave"), {
          class: "small extra",
          icon: "skip",
        }),
      span("grow"),
      question && update.can_back
        ? button(t("Back"), () => session.answer("back"), { class: "small", icon: "back" })
        : button(t("Undo"), () => session.undo(), {
            class: small,
            icon: "undo",
            disabled: !!room.vote,
          }),
      button(t("Why not?"), () => session.openSheet(whyNotSheet()), {
        class: small,
        icon: "why",
        disabled: !question,
      }),
      button(t("Hint"), () => session.askHint(), {
        class: small,
        icon: "bulb",
        disabled: !hasChoice || !canAnswer,
      }),
    ],
  );
}

/** @returns {Child} What stands in the question's place. */
function Interlude() {
  const session = useSession();
  const { shown, room } = session;
  const update = /** @type {Update} */ (shown.update);
  if (update.over && !shown.isBehind) {
    const mayRematch = room.you.seat !== null || room.you.is_host;
    return div(
      "interlude",
      h2("grow", verdict(update)),
      div(
        "buttons",
        button(t("Result"), () => session.openSheet(endingSheet()), { icon: "crown" }),
        button(t("Replay"), () => session.startReplay(0), { icon: "clock" }),
        mayRematch && button(t("Rematch"), () => session.send("rematch"), { class: "primary" }),
      ),
    );
  }
  const { names, seat } = update;
  const { active } = shown.stage;
  const player = names[active ?? 0] ?? "";
  const words =
    active === null || (active === seat && !shown.isBehind)
      ? t("Waiting for the others.")
      : [pawn(active), active === seat ? t("Your turn") : t("{player} is playing", { player })];
  return div(
    "interlude",
    h2("grow waiting", words),
    shown.isBehind && button(t("Skip ahead"), () => shown.skip(), { class: "small", icon: "skip" }),
  );
}

/** @returns {Child} */
export function Hand() {
  const { hands } = contentsOf(useSession().shown.update);
  return hands.length > 0 && div("hand", hands.map(sharedPanel));
}

/**
 * @param {{children?: Child}} props On a phone, the hand.
 * @returns {Child}
 */
export function Dock({ children }) {
  const { question, shown, replay, room } = useSession();
  const isHalted = room.phase === "halted" && !room.you.can_sit;
  const now = () => {
    if (replay) return h(ReplayBar, { replay });
    if (room.you.can_sit) return h(JoinForm, null);
    if (!shown.update) return null;
    return question ? h(QuestionBox, { question, key: question.id }) : h(Interlude, null);
  };
  return h(
    "section",
    {
      class: classes("dock", question && "asking"),
      "aria-label": t("Your move"),
    },
    h(Notices, null),
    !isHalted && [h(News, null), div("now", now()), children],
    !isHalted && shown.update && shown.update.seat !== null && h(Tools, null),
  );
}
