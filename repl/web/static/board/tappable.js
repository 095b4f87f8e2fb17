// What a tap on a thing does: it answers with the thing, or opens it to be read.

import { classes, spoken } from "../core/dom.js";
import { Store } from "../core/store.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useContext, useEffect } from "../vendor/hooks.js";
import { createContext, h } from "../vendor/preact.js";
import { contentsOf } from "./contents.js";

/** @typedef {import("../table/session.js").Thing} Thing */

/** The sheets hold cards themselves, so the screen hands down the ways to open them. */
export const Opener = createContext({
  /** @type {(thing: Thing) => void} */
  thing: () => {},
  /** @type {(pile: CardsPart, title: string) => void} */
  pile: () => {},
});

class Pointed extends Store {
  /** @type {Thing | null} */
  thing = null;
  /** @type {DOMRect | null} Where it is. */
  box = null;

  /**
   * @param {Thing | null} thing
   * @param {EventTarget | null} [element]
   * @returns {void}
   */
  set(thing, element) {
    this.thing = thing;
    this.box = element instanceof Element ? element.getBoundingClientRect() : null;
    this.changed();
  }
}

/** The thing under the mouse. */
export const pointed = new Pointed();
let isTouch = false;
addEventListener("pointerdown", (event) => {
  isTouch = event.pointerType !== "mouse";
  pointed.set(null);
});

/**
 * @param {Thing | null} thing
 * @returns {object} The handlers that show it large while the mouse is on an element.
 */
export function usePointing(thing) {
  const leave = () => pointed.thing && pointed.thing.face === thing?.face && pointed.set(null);
  useEffect(() => () => void leave(), [thing?.face]);
  return {
    onPointerEnter: (/** @type {PointerEvent} */ event) =>
      event.pointerType === "mouse" && pointed.set(thing, event.currentTarget),
    onPointerLeave: leave,
  };
}

/**
 * A name in running text. It is no <button>, since that could not break across lines.
 * @param {{thing: Thing}} props
 * @returns {Child}
 */
export function Named({ thing }) {
  const open = useContext(Opener);
  /** @type {(event: KeyboardEvent) => void} */
  const onKeyDown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    open.thing(thing);
  };
  const onClick = () => open.thing(thing);
  const handlers = { onClick, onKeyDown, ...usePointing(thing) };
  return h("span", { class: "thing", role: "button", tabIndex: 0, ...handlers }, thing.name);
}

/**
 * A thing or player on the table, lit while it is an answer. A finger cannot point at a card to
 * read it first, so its tap on a card with rules opens the card, with the answer as a button.
 * @param {{thing: Thing, class: string, label: string, style?: object, children?: Child}} props
 * @returns {Child}
 */
export function Tappable({ thing, class: name, label, style, children }) {
  const session = useSession();
  const open = useContext(Opener);
  const options = session.optionsFor(thing.id);
  const { hint, question } = session;
  const isHinted = hint?.question === question?.id && options.some(({ key }) => key === hint?.key);
  const isAskedAbout = !!thing.id && question?.prompt.some(({ id }) => id === thing.id);
  /** @type {(event: MouseEvent) => void} */
  const onClick = (event) => {
    const isCard = contentsOf(session.shown.update).things.get(thing.id ?? "")?.kind === "card";
    const look = session.looks.of(thing.face);
    const needsReading = isCard && look?.layout !== "playing_card" && isTouch && event.detail > 0;
    const only = options.length === 1 ? options[0] : undefined;
    if (only && !only.reveals && !needsReading) session.answer("answer", only.key);
    else open.thing(thing);
  };
  /** @type {(event: Event) => void} */
  const onContextMenu = (event) => {
    event.preventDefault();
    open.thing(thing);
  };
  return h(
    "button",
    {
      type: "button",
      class: classes(
        name,
        options.length > 0 && "lit",
        isHinted && "hinted",
        isAskedAbout && "asked-about",
      ),
      style: { ...style },
      onClick,
      onContextMenu,
      ...usePointing(thing.face ? thing : null),
    },
    h("span", { class: "contents", "aria-hidden": true }, children),
    spoken(options.length ? t("{name}: can be chosen", { name: label }) : label),
  );
}
