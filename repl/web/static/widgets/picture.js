// A picture that shows only once it has come, so that a plain frame stands in until then.

import { classes } from "../core/dom.js";
import { h } from "../vendor/preact.js";

/** @type {Set<string | null>} These are in the cache, so need no stand-in when a card moves. */
const loaded = new Set();

/**
 * @param {Event} event
 * @returns {void}
 */
export function onLoad(event) {
  const image = /** @type {HTMLElement} */ (event.target);
  image.classList.add("loaded");
  loaded.add(image.getAttribute("src"));
}

/**
 * @param {string} src
 * @param {string} [name] Its class.
 * @returns {Child}
 */
export function picture(src, name = "") {
  const style = classes("picture", name, loaded.has(src) && "loaded");
  // What is folded away is not fetched. Some browsers must be told so before they see the address.
  const loading = loaded.has(src) ? "eager" : "lazy";
  return h("img", { key: src, loading, src, alt: "", class: style, draggable: false, onLoad });
}
