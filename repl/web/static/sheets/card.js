// A card up close, with the answers that it would give; and a pile spread out.

import { contentsOf } from "../board/contents.js";
import { lookStyle } from "../board/faces.js";
import { parts } from "../board/parts.js";
import { text } from "../board/text.js";
import { seatOf } from "../board/tokens.js";
import { classes, div, p, ul } from "../core/dom.js";
import { t } from "../core/strings.js";
import { Option } from "../dock/options.js";
import { useSession } from "../table/session.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "../widgets/controls.js";
import { picture } from "../widgets/picture.js";
import { whyNotSheet, whySheet } from "./why.js";

/** @typedef {import("../table/session.js").Thing} Thing */
/** @typedef {import("../table/session.js").OpenSheet} OpenSheet */

/**
 * Its words are given as text too, where the picture cannot be read or seen.
 * @param {{thing: Thing}} props
 * @returns {Child}
 */
export function CardDetails({ thing }) {
  const { looks, shown } = useSession();
  const [isTurned, turn] = useState(false);
  const { things, players } = contentsOf(shown.update);
  const found = things.get(thing.id ?? "")?.piece;
  const piece = found?.face === thing.face ? found : undefined;
  const face = (isTurned && piece?.reverse) || thing.face;
  const look = looks.of(face);
  const brief = players.find(({ key }) => key === thing.id)?.main.brief ?? [];
  const isLegible = look?.layout === "framed_card" || look?.layout === "playing_card";
  const words = look && [p("detail", look.facts.join(" · ")), look.text.map((one) => p("", one))];
  return div(
    "card-details",
    look &&
      h(
        "div",
        {
          class: classes("large-card", look.shape > 1 && "broad"),
          style: { ...lookStyle(look), "--shape": look.shape },
        },
        picture(looks.picture("front", face)),
      ),
    div(classes("card-words", isLegible && "spoken"), words ?? text(piece?.text ?? [])),
    !!piece?.parts.length && div("lying", parts(piece.parts)),
    brief.length > 0 &&
      div(
        "brief",
        brief.map((line) => p("", text(line))),
      ),
    piece?.reverse && button(t("Turn it over"), () => turn(!isTurned), { class: "small" }),
  );
}

/**
 * @param {{thing: Thing}} props
 * @returns {Child}
 */
function CardAndAnswers({ thing }) {
  const session = useSession();
  const answers = session
    .optionsFor(thing.id)
    .map((option) =>
      h(Option, { option, isBare: true, take: () => session.answer("answer", option.key) }),
    );
  const seat = seatOf(thing.id);
  const about = (seat === null ? null : session.shown.update?.names[seat]) ?? thing.name;
  const style = { class: "small quiet" };
  return [
    h(CardDetails, { thing }),
    !session.replay &&
      div(
        "buttons centred",
        button(t("Why?"), () => session.openSheet(whySheet({ about })), { ...style, icon: "why" }),
        session.question &&
          !answers.length &&
          button(t("Why not?"), () => session.openSheet(whyNotSheet(about)), {
            ...style,
            icon: "stop",
          }),
      ),
    answers.length > 0 &&
      div(
        "sheet-foot stack",
        p("name", text(session.question?.prompt ?? [], false)),
        ul("options", answers),
      ),
  ];
}

/**
 * @param {Thing} thing
 * @returns {OpenSheet}
 */
export function cardSheet(thing) {
  return { title: thing.name, class: "narrow", draw: () => h(CardAndAnswers, { thing }) };
}

/**
 * @param {CardsPart} pile
 * @param {string} title
 * @returns {OpenSheet}
 */
export function pileSheet(pile, title) {
  return { title, draw: () => div("spread", parts([{ ...pile, layout: "card_row", label: [] }])) };
}
