// Text from the game, in which a name can be tapped to read its card.

import { span } from "../core/dom.js";
import { h } from "../vendor/preact.js";
import { Named } from "./tappable.js";
import { die, pawn, seatOf } from "./tokens.js";

/**
 * @param {Span[]} spans
 * @param {boolean} [isLive] False inside a button, which cannot hold another.
 * @returns {Child}
 */
export function text(spans, isLive = true) {
  return spans.map((one) => {
    const seat = seatOf(one.id);
    if (one.sides !== undefined) return die(one);
    if (seat !== null) return span("person", pawn(seat), span("person-name", one.text));
    if (!one.card) return one.role === "words" ? one.text : span(one.role, one.text);
    const thing = { face: one.card, name: one.text, id: one.id };
    return isLive ? h(Named, { thing }) : span("thing", one.text);
  });
}
