// On a wide screen the board is scaled, so that all of it is in sight with no scrolling.

export const wideScreen = matchMedia("(min-width: 900px) and (min-height: 500px)");
const SMALLEST = 11.5;
const GROWTH = 1.25;

/**
 * Everything on the board is sized in `em`. If it cannot be made to fit, rivals' places fold away.
 * @param {HTMLElement} board
 * @param {boolean} isAfresh Unless it is, the board grows only by a lot, so that it does not pulse.
 * @returns {void}
 */
export function fit(board, isAfresh) {
  if (!wideScreen.matches) return void board.style.removeProperty("font-size");
  /** @type {(size: number) => boolean} */
  const fits = (size) => {
    board.style.fontSize = `${size}px`;
    return board.scrollHeight <= board.clientHeight;
  };
  const current = Number.parseFloat(board.style.fontSize);
  let [low, high] = [Math.max(SMALLEST, innerWidth / 150), Math.max(board.clientWidth / 58, 15)];
  if (isAfresh || !current) board.classList.remove("crowded");
  else if (!(current * GROWTH < high && fits(current * GROWTH))) high = current;
  if (fits(high)) return;
  if (!fits(low) && board.querySelector(".players.large.several")) board.classList.add("crowded");
  while (high - low > 0.5) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  fits(low);
}
