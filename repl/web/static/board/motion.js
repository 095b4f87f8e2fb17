// Flies each card and pawn from where it was to where it is.
// An element's `data-moves` says which it is, and the `data-zone` around it where it lies.

import { reducedMotion } from "../core/settings.js";
import { onLoad } from "../widgets/picture.js";

const FLIGHT = { duration: 480, easing: "cubic-bezier(.3, 0, .2, 1)" };
const MOST_FLIGHTS = 16;

/** @typedef {{element: HTMLElement, name: string, zone: Element | null, box: DOMRect}} Spot */

/** @returns {Spot[]} */
export function measure() {
  const all = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll(".board [data-moves], .hand [data-moves]")
  );
  return [...all].map((element) => ({
    element,
    name: element.dataset.moves ?? "",
    zone: element.closest("[data-zone]"),
    box: element.getBoundingClientRect(),
  }));
}

/**
 * A copy flies over everything, since the board and the hand each clip what leaves them.
 * @param {Spot} spot
 * @param {DOMRect} from
 * @param {number} opacity
 * @returns {void}
 */
function fly({ element, box }, from, opacity) {
  const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
  copy.classList.add("flying");
  copy.inert = true;
  copy.addEventListener("load", onLoad, true);
  Object.assign(copy.style, {
    left: `${box.x}px`,
    top: `${box.y}px`,
    width: `${box.width}px`,
    height: `${box.height}px`,
    fontSize: getComputedStyle(element).fontSize,
  });
  document.body.append(copy);
  const x = from.x + from.width / 2 - box.x - box.width / 2;
  const y = from.y + from.height / 2 - box.y - box.height / 2;
  const scale = opacity ? from.width / box.width : 0.5;
  const start = { transform: `translate(${x}px, ${y}px) scale(${scale})`, opacity };
  const flight = copy.animate([start, { transform: "none", opacity: 1 }], FLIGHT);
  flight.onfinish = flight.oncancel = () => copy.remove();
  element.animate([{ opacity: 0 }, { opacity: 0 }], FLIGHT);
}

/**
 * @param {Spot[]} before
 * @param {Element | null} source Where a card that was not in sight comes from.
 * @returns {void}
 */
export function animateFrom(before, source) {
  if (reducedMotion.matches || document.hidden) return;
  const left = [...before];
  /** @type {(spot: Spot, isSame: (old: Spot) => boolean) => Spot | undefined} */
  const claim = (spot, isSame) => {
    const at = left.findIndex((old) => old.name === spot.name && isSame(old));
    return at < 0 ? undefined : left.splice(at, 1)[0];
  };
  const arrivals = measure().filter((spot) => !claim(spot, (old) => old.zone === spot.zone));
  const sourceBox = source?.getBoundingClientRect();
  for (const spot of arrivals.filter(({ box }) => box.width).slice(0, MOST_FLIGHTS)) {
    const old = claim(spot, ({ box }) => box.width > 0);
    if (old) fly(spot, old.box, 1);
    else fly(spot, sourceBox?.width ? sourceBox : spot.box, 0);
  }
}
