// The page's own icons, as strokes on a grid of 24.

import { h } from "../vendor/preact.js";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";
const PATHS = {
  back: "M15 5l-7 7 7 7",
  bot: "M5 9h14v10H5zM12 9V5M11 4h2M9 13v1M15 13v1M2 13v3M22 13v3",
  bulb: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 5.5 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  chat: "M4 5h16v11h-9l-5 4v-4H4z",
  check: "M5 13l4 4L19 7",
  clock: `${RING}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crown: "M4 18L3 7l5 4 4-6 4 6 5-4-1 11z",
  down: "M6 9l6 6 6-6",
  eye: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  home: "M3 11l9-8 9 8M6 9v11h12V9",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  log: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  menu: "M4 6h16M4 12h16M4 18h16",
  minus: "M6 12h12",
  next: "M9 5l7 7-7 7",
  notebook: "M6 3h13v18H6zM3 8h5M3 16h5M12 8h4",
  pause: "M8 5v14M16 5v14",
  people: "M6 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0M3 20c0-8 12-8 12 0M16 5c3 1 3 5 0 6M18 15c2 1 3 3 3 5",
  play: "M7 4l13 8-13 8z",
  plus: "M6 12h12M12 6v12",
  rules: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1c3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  save: "M12 3v12M7 10l5 5 5-5M4 20h16",
  screen: "M3 5h18v12H3zM8 21h8",
  send: "M4 12L20 4l-5 16-3-7zM12 13l8-9",
  skip: "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  stop: `${RING}M6 6l12 12`,
  undo: "M8 4L3 9l5 5M3 9h11a6 5.5 0 0 1 0 11h-4",
  warning: "M12 3l10 18H2zM12 10v4M12 17.5v.1",
  why: `${RING}M9.5 9.5c0-3.5 5.5-3 5 0c-.3 1.7-2.5 1.7-2.5 4M12 17v.1`,
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * @param {IconName} name
 * @returns {Child}
 */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg", attributes, h("path", { d: PATHS[name] }));
}
