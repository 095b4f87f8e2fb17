// The second half of a double tap would land on whatever the first half put under the finger.

const MILLISECONDS = 400;
const PIXELS = 28;

/**
 * Controls that are meant to be tapped quickly have `data-repeats`.
 * @returns {void}
 */
export function ignoreDoubleTaps() {
  /** @type {MouseEvent | null} */
  let last = null;
  /** @type {(event: MouseEvent) => void} */
  const filter = (event) => {
    const repeats =
      event.target instanceof Element && event.target.closest("[data-repeats], label");
    if (event.detail === 0 || repeats) return;
    const isSecond =
      last &&
      event.timeStamp - last.timeStamp < MILLISECONDS &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < PIXELS;
    if (isSecond) {
      event.preventDefault();
      event.stopPropagation();
    } else last = event;
  };
  addEventListener("click", filter, true);
  // A held Enter would answer one question after another.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
