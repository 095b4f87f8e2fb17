// The open part of the board, which everyone at the table sees.

import { classes, div } from "../core/dom.js";
import { reducedMotion } from "../core/settings.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { contentsOf, hasPlaces } from "./contents.js";
import { fit, wideScreen } from "./fit.js";
import { animateFrom, measure } from "./motion.js";
import { holdsAnswer, Mat, sharedPanel } from "./panels.js";

/**
 * @param {Element | null} target
 * @returns {void}
 */
function bringIntoSight(target) {
  target?.scrollIntoView({ block: "nearest", behavior: reducedMotion.matches ? "auto" : "smooth" });
}

/** @returns {Child} */
export function Board() {
  const session = useSession();
  const { update } = session.shown;
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const drawn = useRef(update);
  const watched = useRef(/** @type {string | undefined} */ (""));
  // The old board is still on the screen while the new one is worked out.
  const spots = drawn.current === update ? null : measure();
  const hasLooks = session.looks.isLoaded;

  useLayoutEffect(() => {
    const board = /** @type {HTMLElement} */ (ref.current);
    const observer = new ResizeObserver(() => fit(board, true));
    observer.observe(board, { box: "border-box" });
    return () => observer.disconnect();
  }, [hasLooks, session.room.game_number]);
  useLayoutEffect(() => {
    const board = /** @type {HTMLElement} */ (ref.current);
    const mat = board.querySelector(`[data-seat="${drawn.current?.active}"] .mat-head`);
    drawn.current = update;
    fit(board, false);
    if (spots) animateFrom(spots, mat);
  }, [update, session.question?.id]);
  useLayoutEffect(() => {
    const lit = ref.current?.querySelector(".lit");
    const playing = ref.current?.querySelector(".mat.active .place-grid");
    bringIntoSight(lit?.closest(".line") ?? lit ?? playing ?? null);
  }, [session.question?.id, update?.active]);

  const { before, players, after } = contentsOf(update);
  const isLarge = players.some(hasPlaces);
  const rivals = players.filter(({ main }) => main.owner !== update?.seat);
  const asked = rivals.filter((panel) => holdsAnswer(session, panel));
  const busy = asked.length ? asked : rivals.filter(({ main }) => main.owner === update?.active);
  // A wide screen has room to keep the last of them open through one's own turn.
  watched.current = busy[0]?.key ?? (wideScreen.matches ? watched.current || rivals[0]?.key : "");
  const mats = players.map((panel) => {
    const isWanted =
      !rivals.includes(panel) || busy.includes(panel) || panel.key === watched.current;
    return h(Mat, { panel, isWanted, key: panel.key });
  });
  return h(
    "section",
    { ref, class: "board", "aria-label": t("The board") },
    div(
      classes(
        "layout",
        !isLarge && before.length + after.length > 0 && players.length > 0 && "beside",
      ),
      before.length > 0 && div("shared before", before.map(sharedPanel)),
      h(
        "div",
        {
          class: classes(
            "players",
            isLarge && "large",
            players.length > 2 && "several",
            players.length > 4 && "many",
          ),
          style: { "--across": players.length === 4 ? 2 : Math.min(players.length, 3) },
        },
        mats,
      ),
      after.length > 0 && div("shared after", after.map(sharedPanel)),
    ),
  );
}
