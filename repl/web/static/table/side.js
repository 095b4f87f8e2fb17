// The log, notebook and chat: a column on a wide screen, and sheets on a phone.

import { pointed } from "../board/tappable.js";
import { div, span } from "../core/dom.js";
import { useStore } from "../core/store.js";
import { t } from "../core/strings.js";
import { CardDetails } from "../sheets/card.js";
import { Chat } from "../sheets/chat.js";
import { Log } from "../sheets/log.js";
import { Notebook } from "../sheets/notebook.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { useSession } from "./session.js";

const GAP = 14;
const PREVIEW_WIDTH = 288;
const PREVIEW_HEIGHT = 470;

/**
 * @typedef {import("./session.js").OpenSheet & {
 *   icon: import("../widgets/icons.js").IconName,
 *   unread?: number,
 * }} Page
 */

/** @returns {Page[]} */
function usePages() {
  const { room, chat, chatRead } = useSession();
  const unread = chat.filter((line) => !line.is_event && line.number > chatRead).length;
  const hasCompany = room.seats.some((seat) => !seat.bot && seat.seat !== room.you.seat);
  /** @type {(Page | false)[]} */
  const pages = [
    { title: t("Log"), icon: "log", class: "tall", draw: () => h(Log, null) },
    room.you.seat !== null && {
      title: t("Notebook"),
      icon: "notebook",
      class: "tall",
      draw: () => h(Notebook, null),
    },
    (hasCompany || chat.some((line) => !line.is_event)) && {
      title: t("Chat"),
      icon: "chat",
      class: "tall",
      unread,
      draw: () => h(Chat, null),
    },
  ];
  return pages.filter((page) => page !== false);
}

/**
 * @param {Page} page
 * @returns {Child}
 */
function unreadMark({ unread }) {
  return !!unread && span("unread", unread);
}

/** @returns {Child} */
export function PageButtons() {
  const session = useSession();
  return usePages().map((page) =>
    span(
      "page-button",
      button(page.title, () => session.openSheet(page), { icon: page.icon, class: "bare quiet" }),
      unreadMark(page),
    ),
  );
}

/** @returns {Child} The card under the mouse. */
export function Preview() {
  const { thing, box } = useStore(pointed);
  if (useSession().sheets.length || !thing || !box) return null;
  const isLeftward = box.x + box.width / 2 > innerWidth / 2;
  const beside = isLeftward ? box.left - GAP - PREVIEW_WIDTH : box.right + GAP;
  const isAbove = box.top > PREVIEW_HEIGHT;
  const centred = Math.min(
    box.x + (box.width - PREVIEW_WIDTH) / 2,
    innerWidth - PREVIEW_WIDTH - GAP,
  );
  const style = isAbove
    ? { left: Math.max(centred, GAP), bottom: innerHeight - box.top + GAP }
    : {
        left: beside,
        top: Math.max(Math.min(box.y - PREVIEW_HEIGHT / 3, innerHeight - PREVIEW_HEIGHT), GAP),
      };
  const props = { class: "preview", style: { ...style, width: PREVIEW_WIDTH }, inert: true };
  return h("div", { ...props, key: thing.face }, h(CardDetails, { thing }));
}

/** @returns {Child} */
export function Side() {
  const pages = usePages();
  const [picked, pick] = useState("log");
  const current = pages.find((page) => page.icon === picked) ?? pages[0];
  const tabs = pages.map((page) =>
    h(
      "button",
      {
        type: "button",
        class: "tab",
        "aria-pressed": page === current,
        onClick: () => pick(page.icon),
      },
      icon(page.icon),
      page.title,
      page !== current && unreadMark(page),
    ),
  );
  return h("aside", { class: "side" }, div("tabs", tabs), div("side-body", current?.draw()));
}
