// A picture that shows only once it has come, so that a plain frame stands in until then.

import { h } from "../vendor/preact.js";

/**
 * @param {Event} event
 * @returns {void}
 */
function onLoad(event) {
  /** @type {HTMLElement} */ (event.target).classList.add("loaded");
}

/**
 * @param {string} src
 * @param {string} [name] Its class.
 * @returns {Child}
 */
export function picture(src, name = "") {
  return h("img", { key: src, src, alt: "", class: `picture ${name}`, draggable: false, onLoad });
}
