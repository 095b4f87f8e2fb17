// On a wide screen the board is scaled, so that all of it is in sight with no scrolling.

export const wideScreen = matchMedia("(min-width: 900px) and (min-height: 500px)");
const SMALLEST = 11.5;

/**
 * Everything on the board is sized in `em`. If it cannot be made to fit, rivals' places fold away.
 * @param {HTMLElement} board
 * @param {boolean} mayGrow Between resizes it only shrinks, so that it does not pulse.
 * @returns {void}
 */
export function fit(board, mayGrow) {
  if (!wideScreen.matches) return void board.style.removeProperty("font-size");
  /** @type {(size: number) => boolean} */
  const fits = (size) => {
    board.style.fontSize = `${size}px`;
    return board.scrollHeight <= board.clientHeight;
  };
  if (mayGrow) board.classList.remove("crowded");
  const current = Number.parseFloat(board.style.fontSize);
  let [low, high] = [
    SMALLEST,
    mayGrow || !current ? Math.max(board.clientWidth / 58, 15) : current,
  ];
  if (fits(high)) return;
  if (!fits(SMALLEST) && board.querySelectorAll(".players.large .mat").length > 2) {
    board.classList.add("crowded");
  }
  while (high - low > 0.5) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  fits(low);
}
