// Shorthand for the commonest elements. Preact sets every string as text, never as markup.

import { h } from "../vendor/preact.js";

/**
 * @param {string} tag
 * @returns {(classes: string, ...children: Child[]) => Child}
 */
function element(tag) {
  return (classes, ...children) => h(tag, { class: classes || undefined }, ...children);
}

export const div = element("div");
export const span = element("span");
export const p = element("p");
export const h1 = element("h1");
export const h2 = element("h2");
export const h3 = element("h3");
export const ul = element("ul");
export const li = element("li");

/**
 * @param {...(string | false | null | undefined)} names
 * @returns {string} Those that are set, as a `class` attribute.
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * @param {Child} words
 * @returns {Child} Words for a screen reader alone.
 */
export function spoken(words) {
  return span("spoken", words);
}
