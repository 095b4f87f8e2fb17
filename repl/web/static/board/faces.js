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
  const isFramed = look?.layout === "framed_card";
  const side = look?.layout === "board" ? "portrait" : isFramed ? "small" : "front";
  // The style sheet lays the whole face over the small one, where there is room to read it.
  const whole = isFramed ? `url("${looks.picture("front", face)}")` : undefined;
  // Chinese can break anywhere, and has no spaces.
  const words = name.split(/[\s\-\p{Script=Han}]/u);
  const letters = Math.max(...words.map((word) => word.length), name.length / 2.4, 8);
  return h(
    "span",
    { class: classes("face", look?.layout), style: { "--whole": whole } },
    look && picture(looks.picture(side, face)),
    h(
      "span",
      {
        class: classes("plate", !look?.text.length && "name-only"),
        style: { "--letters": letters },
      },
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
