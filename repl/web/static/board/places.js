// Places, in a grid or a ring, each with the cells that lie above, on and below it.

import { classes, div, span } from "../core/dom.js";
import { useSession } from "../table/session.js";
import { h } from "../vendor/preact.js";
import { picture } from "../widgets/picture.js";
import { plain } from "./contents.js";
import { isPawn, parts, thingOf } from "./parts.js";
import { Tappable } from "./tappable.js";
import { text } from "./text.js";

const LONGEST_LINE = 5;

/**
 * @template T
 * @param {T[]} items
 * @param {number} size
 * @returns {T[][]}
 */
function chunks(items, size) {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/**
 * @param {Row} row
 * @returns {"icons" | "words" | "cards"} Icons and words are printed on a place. Cards lie by it.
 */
function sortOf(row) {
  const cards = row.cells.flatMap((cell) => cell.parts).filter((part) => part.type === "cards");
  if (!cards.length) return "words";
  return cards.every((part) => part.layout === "icon_row") ? "icons" : "cards";
}

/**
 * @param {Row} row
 * @param {number} at
 * @param {Look | undefined} look That of the place.
 * @returns {Child}
 */
function cell(row, at, look) {
  const { parts: list = [], style = "plain" } = row.cells[at] ?? {};
  const isEmpty = list.every((part) => part.type === "cards" && !part.total);
  const isPrinted = list.every(
    (part) => part.type === "note" && look?.text.includes(plain(part.text)),
  );
  const label = plain(row.label) || undefined;
  return h(
    "div",
    {
      class: classes(
        "cell",
        `of-${sortOf(row)}`,
        style,
        isEmpty && "empty",
        isPrinted && "printed",
      ),
      role: isEmpty ? undefined : "group",
      "aria-label": isEmpty ? undefined : label,
      "data-label": label,
    },
    parts(list),
  );
}

/**
 * @param {{section: Section, at: number}} props
 * @returns {Child}
 */
function Place({ section, at }) {
  const session = useSession();
  const piece = /** @type {Piece} */ (section.places[at]);
  const look = session.looks.of(piece.face);
  /** @type {(sort: string, isAbove: boolean) => Row[]} */
  const rows = (sort, isAbove) =>
    section.rows.filter((row) => sortOf(row) === sort && row.is_above === isAbove);
  /** @type {(list: Row[]) => Child} */
  const cells = (list) => list.map((row) => cell(row, at, look));
  // As on a printed panel, the first of several rows of icons goes over the picture.
  const [upper, lower] = [rows("icons", true), rows("icons", false)];
  if (!upper.length && lower.length > 1) upper.push(...lower.splice(0, 1));
  const height = upper.length + lower.length + rows("words", false).length + 2;
  const pawns = piece.parts.filter(isPawn);
  const rest = piece.parts.filter((part) => !isPawn(part));
  const scene = h(
    Tappable,
    { thing: thingOf(piece), class: "scene", label: piece.name },
    span("scenery", look && picture(session.looks.picture("scene", piece.face))),
    span("place-name", piece.name),
  );
  const tile = div(
    classes("tile", piece.style, session.optionsFor(piece.id).length > 0 && "lit"),
    cells(upper),
    div(
      "ground",
      scene,
      div("corner", cells(rows("words", true))),
      h("div", { class: "pawns", "data-zone": true }, parts(pawns)),
    ),
    cells(lower),
    cells(rows("words", false)),
    div("lying", parts(rest)),
  );
  return h(
    "div",
    {
      class: "place",
      role: "group",
      "aria-label": piece.name,
      style: { "--colour": look?.colour, "--rows": height },
    },
    div("above", cells(rows("cards", true))),
    tile,
    div("below", cells(rows("cards", false))),
  );
}

/**
 * A ring runs clockwise: along its upper half, and back along its lower.
 * @param {Section} section
 * @param {Child[]} all
 * @returns {Child}
 */
function ring(section, all) {
  const size = Math.min(section.group || 1, all.length);
  const groups = chunks(all, size).map((group, at) =>
    h(
      "div",
      { class: classes("ring-group", size > 1 && "joined"), style: { "--columns": size } },
      size > 1 &&
        section.group_label.length > 0 &&
        span("caption", text(section.group_label), ` ${at + 1}`),
      div("line", group),
    ),
  );
  const half = Math.floor(groups.length / 2);
  const across = (groups.length - half) * size;
  const halves = [div("half", groups.slice(0, half)), div("half lower", groups.slice(half))];
  const name = classes("ring", across <= LONGEST_LINE && "round");
  return h("div", { class: name, style: { "--groups": groups.length - half } }, halves);
}

/**
 * @param {Section} section
 * @returns {Child}
 */
export function places(section) {
  const all = section.places.map((piece, at) => h(Place, { section, at, key: piece.id || at }));
  if (section.layout === "place_ring") return ring(section, all);
  const wanted = section.group || all.length;
  const columns = Math.ceil(wanted / Math.ceil(wanted / (section.group ? 8 : LONGEST_LINE)));
  const lines = chunks(all, columns).map((line) => div("line", line));
  return h("div", { class: "place-grid", style: { "--columns": columns } }, lines);
}
