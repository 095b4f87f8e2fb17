// The rows of a section that has no places, each drawn in the way that suits what it holds.

import { classes, div, span } from "../core/dom.js";
import { useSession } from "../table/session.js";
import { h } from "../vendor/preact.js";
import { plain } from "./contents.js";
import { parts } from "./parts.js";
import { text } from "./text.js";
import { Figure, sign } from "./tokens.js";

/**
 * @param {Cell} cell
 * @returns {string | null} Null unless it holds only words.
 */
function wordsOf(cell) {
  const notes = cell.parts.filter((part) => part.type === "note");
  return notes.length === cell.parts.length
    ? notes.map((note) => plain(note.text)).join(" ")
    : null;
}

/**
 * @param {Row} row
 * @returns {Piece | undefined} The single card that heads it, if the rest is words about that card.
 */
function subjectOf({ cells: [first, ...rest] }) {
  const part = first?.parts.length === 1 ? first.parts[0] : undefined;
  const isSingle = part?.type === "cards" && part.total === 1 && part.layout === "card_row";
  return isSingle && rest.length && rest.every((cell) => wordsOf(cell) !== null)
    ? part.pieces[0]
    : undefined;
}

/**
 * A card with its row's figures under it. Words that are on its face are not repeated.
 * @param {{row: Row, piece: Piece, headings: Span[][]}} props
 * @returns {Child}
 */
function Exhibit({ row, piece, headings }) {
  const printed = useSession().looks.of(piece.face)?.text ?? [];
  const facts = row.cells.slice(1).map((cell, at) => {
    const words = wordsOf(cell) ?? "";
    if (!words || printed.includes(words)) return null;
    const value = words.length < 5 ? h(Figure, { value: words }) : parts(cell.parts);
    const heading = span("caption", text(headings[at + 1] ?? []));
    return span(`fact ${cell.style}`, heading, " ", sign(cell.style), value);
  });
  return div("exhibit", parts(row.cells[0]?.parts ?? []), div("facts", text(row.label), facts));
}

/**
 * @param {Row} row
 * @param {Span[][]} headings
 * @returns {Child} Its cells side by side, each with its heading. A first cell of words names it.
 */
function shelf(row, headings) {
  const isNamed = row.cells.length > 1 && wordsOf(/** @type {Cell} */ (row.cells[0])) !== null;
  const cells = row.cells.map((cell, at) => {
    const counts = cell.parts.map((part) =>
      part.type === "cards" && part.layout !== "card_pile" ? part.total : 1,
    );
    const count = counts.reduce((sum, one) => sum + one, 0);
    if (!count || (isNamed && at === 0)) return null;
    const heading = headings[at]?.length && span("caption", text(headings[at]));
    const props = { class: `shelf-cell ${cell.style}`, style: { "--count": count } };
    return h("div", props, heading || null, sign(cell.style), parts(cell.parts));
  });
  const name = [text(row.label), isNamed && parts(row.cells[0]?.parts ?? [])];
  return div(
    "shelf",
    (isNamed || row.label.length > 0) && div("shelf-name", name),
    div("shelf-cells", cells),
  );
}

/**
 * @param {Section} section
 * @returns {Child}
 */
function table({ rows, headings }) {
  const hasLabels = rows.some((row) => row.label.length);
  const head = headings.map((heading) => h("th", { scope: "col" }, text(heading)));
  const body = rows.map((row) =>
    h(
      "tr",
      null,
      hasLabels && h("th", { scope: "row" }, text(row.label)),
      row.cells.map((cell) => h("td", { class: cell.style }, sign(cell.style), parts(cell.parts))),
    ),
  );
  const isTitled = !hasLabels && rows.every((row) => row.cells.length > 1);
  return h(
    "table",
    { class: classes("rows", isTitled && "titled") },
    head.length > 0 && h("thead", null, h("tr", null, hasLabels && h("td", null), head)),
    h("tbody", null, body),
  );
}

/**
 * @param {Section} section
 * @returns {Child}
 */
export function rows(section) {
  const { rows: all, headings } = section;
  if (!all.length) return null;
  if (all.every(subjectOf)) {
    const exhibits = all.map((row) => {
      const piece = /** @type {Piece} */ (subjectOf(row));
      return h(Exhibit, { row, piece, headings, key: piece.face });
    });
    return div("gallery", exhibits);
  }
  const isWords = all.every((row) => row.cells.every((cell) => wordsOf(cell) !== null));
  return isWords
    ? table(section)
    : div(
        "shelves",
        all.map((row) => shelf(row, headings)),
      );
}
