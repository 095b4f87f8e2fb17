// The parts of a board: notes, counters, tokens, and cards with whatever lies on them.

import { classes, div, span, spoken } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useContext } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { plain } from "./contents.js";
import { back, disc, front, lookStyle } from "./faces.js";
import { Opener, Tappable, usePointing } from "./tappable.js";
import { text } from "./text.js";
import { counter, Figure, pawn, sign } from "./tokens.js";

const MOST_BACKS = 4;

/**
 * Keys let a number notice its own change, when other parts come and go around it.
 * @param {Part[]} list
 * @returns {Child}
 */
export function parts(list) {
  const key = keyMaker();
  return list.map((part) => h(OnePart, { part, key: key(part.type + plain(part.label)) }));
}

/** @returns {(name: string) => string} A function that numbers the names that it is given again. */
function keyMaker() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return (name) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${name}#${counts.get(name)}`;
  };
}

/**
 * @param {Piece} piece
 * @returns {import("../table/session.js").Thing}
 */
export function thingOf({ face, name, id }) {
  return { face, name, id };
}

/**
 * @param {Part} part
 * @returns {boolean}
 */
export function isPawn(part) {
  return part.type === "token" && part.owner !== null && !part.label.length;
}

/**
 * @param {{part: Part}} props
 * @returns {Child}
 */
function OnePart({ part }) {
  const label = part.label.length > 0 && text(part.label);
  if (part.type === "counter") return counter(part, label);
  if (part.type === "cards") return h(Cards, { part });
  if (part.type === "note") {
    return span("note", label && span("caption", label, " "), text(part.text));
  }
  if (part.owner !== null && !label) return h(Pawn, { seat: part.owner });
  return span(
    `token ${part.style}`,
    sign(part.style),
    part.owner !== null && pawn(part.owner),
    span("", label),
  );
}

/**
 * @param {{seat: number}} props
 * @returns {Child}
 */
function Pawn({ seat }) {
  const { update } = useSession().shown;
  const name = update?.names[seat] ?? "";
  const thing = { face: "", name, id: `p${seat + 1}` };
  const style = classes("standee", update?.active === seat && "active");
  const standee = h(Tappable, { thing, class: style, label: name }, pawn(seat));
  return h("span", { class: "mover", title: name, "data-moves": thing.id }, standee);
}

/**
 * @param {{part: CardsPart}} props
 * @returns {Child}
 */
function Cards({ part }) {
  const session = useSession();
  const { label, layout, pieces, face_down, total } = part;
  if (!total && layout !== "card_pile") return null;
  const key = keyMaker();
  /** @type {Map<string, Piece[]>} */
  const bare = new Map();
  /** @type {(piece: Piece) => boolean} */
  const isBare = ({ parts, id }) => !parts.length && !session.optionsFor(id).length;
  for (const piece of pieces.filter(isBare)) {
    bare.set(piece.face, [...(bare.get(piece.face) ?? []), piece]);
  }
  const unlisted = total - pieces.length - face_down;
  const things =
    layout === "card_pile"
      ? h(Pile, { part })
      : [
          pieces.map((piece) => {
            const alike = isBare(piece) ? (bare.get(piece.face) ?? []) : [piece];
            const copies = alike[0] === piece ? alike.length : 0;
            return h(layout === "icon_row" ? Icon : Card, { piece, copies, key: key(piece.face) });
          }),
          face_down > 0 && h(Backs, { part }),
          unlisted > 0 && span("token", t("{number} more", { number: unlisted })),
        ];
  return h(
    "div",
    { class: `cards ${layout}`, style: { "--count": pieces.length + Math.min(face_down, 1) } },
    label.length > 0 && span("caption", text(label)),
    h("div", { class: "things", "data-zone": true }, things),
  );
}

/**
 * A token that is only a number, such as what a printed one has become, goes on the corner.
 * @param {{piece: Piece, copies?: number}} props Where room is short, the first of several alike
 * stands for all its `copies`. The others have 0.
 * @returns {Child}
 */
export function Card({ piece, copies = 1 }) {
  const { looks } = useSession();
  const badge = piece.parts.find(
    (one) => one.type === "token" && /^-?\d{1,3}$/.test(plain(one.label)),
  );
  const rest = piece.parts.filter((one) => one !== badge);
  const style = lookStyle(looks.of(piece.face));
  const card = h(
    Tappable,
    { thing: thingOf(piece), class: `card ${piece.style}`, label: piece.name, style },
    front(looks, piece.face, piece.name),
  );
  return div(
    classes("piece", !copies && "twin"),
    h(
      "div",
      { class: "card-holder", "data-moves": piece.id.split("@")[0] },
      card,
      copies > 1 && span("count copies", "×", h(Figure, { value: String(copies) })),
      badge && span("badge", h(Figure, { value: plain(badge.label) })),
    ),
    rest.length > 0 && div("lying", parts(rest)),
    piece.text.length > 0 && span("rules-text", text(piece.text)),
  );
}

/**
 * @param {{piece: Piece}} props
 * @returns {Child}
 */
function Icon({ piece }) {
  const { looks } = useSession();
  const button = h(
    Tappable,
    { thing: thingOf(piece), class: `symbol ${piece.style}`, label: piece.name },
    disc(looks, piece.face, piece.name),
    span("symbol-name", piece.name),
  );
  return div("icon-piece", button, piece.parts.length > 0 && div("lying", parts(piece.parts)));
}

/**
 * @param {{part: CardsPart}} props
 * @returns {Child}
 */
function Backs({ part }) {
  const { looks } = useSession();
  const count = part.face_down;
  const cards = Array.from({ length: Math.min(count, MOST_BACKS) }, () =>
    span("card", back(looks, part.back)),
  );
  const label = t("{number} face down", { number: count });
  return h(
    "span",
    { class: "backs", role: "img", "aria-label": label },
    cards,
    count > 1 && span("count", h(Figure, { value: String(count) })),
  );
}

/**
 * It opens to show the cards in it, and is lit if any of them is an answer.
 * @param {{part: CardsPart}} props
 * @returns {Child}
 */
function Pile({ part }) {
  const session = useSession();
  const open = useContext(Opener);
  const { looks } = session;
  const top = part.is_top_hidden ? undefined : part.pieces[0];
  const pointing = usePointing(top ? thingOf(top) : null);
  const style = classes("card pile", part.total > 1 && "deep", !part.total && "empty");
  const face = top ? front(looks, top.face, top.name) : part.total > 0 && back(looks, part.back);
  const count = span("count", h(Figure, { value: String(part.total) }));
  if (!part.pieces.length) return span("card-holder", span(style, face), count);
  const isLit = part.pieces.some(({ id }) => session.optionsFor(id).length);
  const name = plain(part.label) || t("Pile");
  const button = h(
    "button",
    {
      type: "button",
      class: classes(style, isLit && "lit"),
      style: lookStyle(top && looks.of(top.face)),
      onClick: () => open.pile(part, name),
      ...pointing,
    },
    spoken(isLit ? t("{name}: can be chosen", { name }) : name),
    face,
  );
  const moves = top?.id.split("@")[0];
  return h("span", { class: "card-holder", "data-moves": moves }, button, count);
}
