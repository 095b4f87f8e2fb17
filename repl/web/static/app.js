// Shows the lobby or a table, as the address's fragment says.

import { followLink } from "./core/links.js";
import { applyTheme } from "./core/settings.js";
import { ignoreDoubleTaps } from "./core/taps.js";
import { Lobby } from "./lobby/lobby.js";
import { TableScreen } from "./table/screen.js";
import { Fragment, h, render } from "./vendor/preact.js";
import { Toasts } from "./widgets/toasts.js";

let visits = 0;

/** @returns {void} */
function route() {
  const link = followLink();
  const screen = h(link.table ? TableScreen : Lobby, { link, key: ++visits });
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  render(h(Fragment, null, screen, h(Toasts, { key: "toasts" })), root);
}

applyTheme();
ignoreDoubleTaps();
addEventListener("hashchange", route);
route();
