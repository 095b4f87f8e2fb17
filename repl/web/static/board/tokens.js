// The small things on a table: pawns, dice and numbers that change.

import { classes, span, spoken } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

const SEAT_COLOURS = 8;
const LONGEST_TRACK = 20;
/** The cells of a 3 by 3 grid that hold each face's pips. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/**
 * @param {number} seat
 * @returns {string} The class that gives `--seat` its colour.
 */
export function seatClass(seat) {
  return `seat-${seat % SEAT_COLOURS}`;
}

/**
 * @param {string | undefined} id
 * @returns {number | null} Null unless it is a player's.
 */
export function seatOf(id) {
  return id && /^p\d+$/.test(id) ? Number(id.slice(1)) - 1 : null;
}

/**
 * It bears the seat's number, so that its colour is never the only sign.
 * @param {number} seat
 * @returns {Child}
 */
export function pawn(seat) {
  return h("span", { class: `pawn ${seatClass(seat)}`, "aria-hidden": true }, seat + 1);
}

/**
 * @param {Span} roll
 * @returns {Child}
 */
export function die({ text, sides }) {
  const cells = sides === 6 ? PIPS[Number(text) - 1] : undefined;
  const pips = [...(cells ?? "")]
    .map(Number)
    .map((cell) =>
      h("circle", { cx: 6.5 + (cell % 3) * 5.5, cy: 6.5 + Math.floor(cell / 3) * 5.5, r: 2.1 }),
    );
  const outline = sides === 4 ? "M12 2L23 22H1z" : "M12 1l10 5.5v11L12 23L2 17.5v-11z";
  const drawing = h(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    cells ? h("rect", { x: 1, y: 1, width: 22, height: 22, rx: 5 }) : h("path", { d: outline }),
    cells ? pips : h("text", { x: 12, y: sides === 4 ? 19.5 : 16.5 }, text),
  );
  return span("die", drawing, spoken(text));
}

/**
 * A number that shows for a moment by how much it has just changed.
 * @param {{value: string}} props
 * @returns {Child}
 */
export function Figure({ value }) {
  const seen = useRef({ value, change: 0, count: 0 });
  if (seen.current.value !== value) {
    const change = Number(value) - Number(seen.current.value) || 0;
    seen.current = { value, change, count: seen.current.count + 1 };
  }
  const { change, count } = seen.current;
  const sign = change > 0 ? "+" : "−";
  return span(
    "figure",
    h("span", { key: count, class: classes(count > 0 && "changed") }, value),
    change !== 0 &&
      h("span", { key: -count, class: "change", "aria-hidden": true }, sign, Math.abs(change)),
  );
}

/**
 * @param {Style} style
 * @returns {Child} The sign that goes with the colour of `good` and `bad`.
 */
export function sign(style) {
  return style === "good" ? span("sign", "★") : style === "bad" && span("sign", "!");
}

/**
 * @param {CounterPart} counter
 * @param {Child} label
 * @returns {Child}
 */
export function counter({ value, limit, style }, label) {
  const figure = h(Figure, { value });
  if (!limit) return span(`counter ${style}`, span("caption", label), " ", figure, sign(style));
  const [filled, most] = [Number(value) || 0, Number(limit)];
  // With no known end, the track runs on a little and fades away.
  const length = most > 0 ? most : Math.max(filled + 3, 10);
  const cells = Math.min(Math.ceil(length), LONGEST_TRACK);
  const marks = Array.from({ length: cells }, (_, at) =>
    span(classes(at < (filled * cells) / length && "filled")),
  );
  return span(
    classes("track", style, !(most > 0) && "endless"),
    span("caption", label),
    h(
      "span",
      { class: "reading", "aria-hidden": true },
      sign(style),
      figure,
      span("limit", `/${limit}`),
    ),
    spoken(` ${t("{value} of {limit}", { value, limit })}`),
    span("marks", marks),
  );
}
