// Shows the lobby or a table, as the address's fragment says.

import { followLink } from "./core/links.js";
import { applyTheme } from "./core/settings.js";
import { ignoreDoubleTaps } from "./core/taps.js";

import { Fragment, h, render } from "./vendor/preact.js";
import { Toasts } from "./widgets/toasts.js";

let visits = 0;

/** @returns {Promise<void>} Each screen is fetched when it is first wanted. */
async function route() {
  const link = followLink();
  const key = ++visits;
  const component = link.table
    ? (await import("./table/screen.js")).TableScreen
    : (await import("./lobby/lobby.js")).Lobby;
  if (key !== visits) return;
  const screen = h(component, { link, key });
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  render(h(Fragment, null, screen, h(Toasts, { key: "toasts" })), root);
}

applyTheme();
ignoreDoubleTaps();
addEventListener("hashchange", route);
route();
