// The button for an option, with a picture of what it is about.

import { contentsOf, plain } from "../board/contents.js";
import { disc, front, lookStyle } from "../board/faces.js";
import { Opener, usePointing } from "../board/tappable.js";
import { text } from "../board/text.js";
import { classes, li, span } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useContext } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { icon } from "../widgets/icons.js";
import { picture } from "../widgets/picture.js";

/** @typedef {import("../table/session.js").Thing} Thing */

/**
 * @param {{thing: Thing}} props
 * @returns {Child} A small picture, which opens the card.
 */
export function Thumbnail({ thing }) {
  const { looks, shown } = useSession();
  const open = useContext(Opener);
  const look = looks.of(thing.face);
  const kind = contentsOf(shown.update).things.get(thing.id ?? "")?.kind;
  if (!look) return null;
  const drawings = {
    icon: () => disc(looks, thing.face, thing.name),
    place: () => picture(looks.picture("scene", thing.face)),
    card: () =>
      look.layout === "playing_card"
        ? front(looks, thing.face, thing.name)
        : picture(looks.picture("portrait", thing.face)),
  };
  const label = t("Read {name}", { name: thing.name });
  const props = { class: "thumbnail", style: lookStyle(look), "aria-label": label, title: label };
  const onClick = () => open.thing(thing);
  return h("button", { type: "button", ...props, onClick }, drawings[kind ?? "card"]());
}

/**
 * @param {{option: Choice, take: () => unknown, isOff?: boolean, isQueued?: boolean, shortcut?: string, isBare?: boolean}} props
 * @returns {Child} A list item. A bare one has no picture.
 */
export function Option({ option, take, isOff, isQueued, shortcut, isBare }) {
  const { hint, question } = useSession();
  const named = option.label.find(({ id, card }) => card && id && option.things.includes(id));
  const thing = named?.card ? { face: named.card, name: named.text, id: named.id } : null;
  const isHinted = hint?.question === question?.id && hint?.key === option.key;

  const button = h(
    "button",
    {
      type: "button",
      class: "take",
      "aria-disabled": isOff,
      "aria-keyshortcuts": shortcut,
      onClick: () => isOff || take(),
      ...usePointing(thing),
    },
    span(
      "grow",
      text(option.label, false),
      option.reveals && span("token bad", icon("eye"), t("reveals you")),
      isQueued && span("token", icon("clock"), t("Queued")),
      isHinted && span("token good", icon("bulb"), t("Hint")),
    ),
    shortcut && shortcut !== plain(option.label) && h("kbd", { "aria-hidden": true }, shortcut),
  );
  const style = classes("option", option.kind, isHinted && "hinted");
  return li(style, thing && !isBare && h(Thumbnail, { thing }), button);
}
