// What is shown while there is no connection, or never will be.

import { div, h1, p } from "../core/dom.js";
import { goToLobby, tokensFor } from "../core/links.js";
import { t } from "../core/strings.js";
import { h } from "../vendor/preact.js";
import { button } from "./controls.js";

/** @typedef {import("../core/socket.js").Socket} Socket */

/**
 * @param {Socket} socket
 * @returns {string}
 */
function cause({ finalCode, link }) {
  if (finalCode === 4404) return t("The table has closed.");
  if (finalCode === 4409) return t("Your seat is open in too many tabs.");
  if (finalCode === 4422) return t("The table cannot be opened.");
  if (link.table) return t("This link does not work. Ask the host for a new one.");
  return t("Open the link that the server printed, or ask the host for one.");
}

/**
 * @param {Socket} socket
 * @returns {Child} A whole page.
 */
export function unconnected(socket) {
  const canLeave = socket.link.table && tokensFor("").length > 0;
  const logo = h("img", { class: "logo", src: "static/icon.svg", alt: "" });
  const page = socket.finalCode
    ? [
        p("", cause(socket)),
        socket.finalCode === 4422 && p("fault", socket.lastError),
        socket.finalCode === 4409 && button(t("Play here"), () => location.reload()),
        canLeave && button(t("Lobby"), goToLobby, { icon: "home" }),
      ]
    : p("detail", socket.isLost ? t("Reconnecting…") : t("Connecting…"));
  return h("main", { class: "blank" }, logo, h1("", "Cardwright"), div("stack", page));
}

/**
 * @param {Socket} socket
 * @returns {Child}
 */
export function reconnecting(socket) {
  return h("div", { class: "offline", role: "status" }, socket.isLost && p("", t("Reconnecting…")));
}

/**
 * @param {() => unknown} close
 * @returns {Child} What the host is asked first.
 */
export function closingTable(close) {
  return div(
    "stack",
    p("", t("Everyone will be sent away. The game stays among your saved games.")),
    button(t("Close the table"), close, { class: "primary" }),
  );
}
