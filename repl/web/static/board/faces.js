// The pictures of a thing: its face, its back, its scenery and its symbol.

import { classes, span } from "../core/dom.js";
import { h } from "../vendor/preact.js";
import { picture } from "../widgets/picture.js";

/** @typedef {import("../table/looks.js").Looks} Looks */

/**
 * @param {Look | undefined} look
 * @returns {Record<string, string | number>} Its colour and proportions, for CSS.
 */
export function lookStyle(look) {
  if (!look) return {};
  return { "--colour": look.colour, ...(look.layout === "board" ? {} : { "--shape": look.shape }) };
}

/**
 * A card that is too small to read has its name over its rules, in letters that can be.
 * @param {Looks} looks
 * @param {string} face
 * @param {string} name
 * @returns {Child}
 */
export function front(looks, face, name) {
  const look = looks.of(face);
  const side = look?.layout === "board" ? "portrait" : "front";
  // Chinese can break anywhere, and has no spaces.
  const words = name.split(/[\s\-\p{Script=Han}]/u);
  const letters = Math.max(...words.map((word) => word.length), name.length / 2.4, 8);
  return span(
    classes("face", look?.layout ?? "blank-face"),
    look && picture(looks.picture(side, face)),
    h(
      "span",
      { class: "plate", style: { "--letters": letters } },
      span("plate-name", name),
      look?.text[0] && span("plate-text", look.text[0]),
    ),
  );
}

/**
 * @param {Looks} looks
 * @param {string} deck
 * @returns {Child}
 */
export function back(looks, deck) {
  return span("face", looks.isLoaded && picture(looks.picture("back", looks.of(deck) ? deck : "")));
}

/**
 * @param {Looks} looks
 * @param {string} face
 * @param {string} name
 * @returns {Child} Its symbol on a disc.
 */
export function disc(looks, face, name) {
  const look = looks.of(face);
  return h(
    "span",
    { class: "disc", style: look?.has_colour ? { "--colour": look.colour } : {} },
    look?.has_symbol ? picture(looks.picture("symbol", face)) : [...name][0],
    look?.figure && span("tag", look.figure),
  );
}
