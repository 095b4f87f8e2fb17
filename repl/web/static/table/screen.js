// The whole page of a table, from its waiting room to its ending.

import { Board } from "../board/board.js";
import { wideScreen } from "../board/fit.js";
import { Opener } from "../board/tappable.js";
import { classes, div, h1, span } from "../core/dom.js";
import { settings } from "../core/settings.js";
import { useStore } from "../core/store.js";
import { t } from "../core/strings.js";
import { Dock, Hand } from "../dock/dock.js";
import { Announcements, Roll } from "../dock/news.js";
import { Secret } from "../dock/secret.js";
import { cardSheet, pileSheet } from "../sheets/card.js";
import { endingSheet } from "../sheets/ending.js";
import { menuSheet } from "../sheets/menu.js";
import { useEffect, useMemo, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { reconnecting, unconnected } from "../widgets/connection.js";
import { button } from "../widgets/controls.js";
import { Sheet } from "../widgets/sheet.js";
import { Session, SessionContext, useSession } from "./session.js";
import { PageButtons, Preview, Side } from "./side.js";
import { WaitingRoom } from "./waiting.js";

/**
 * @param {{link: import("../core/links.js").Link}} props
 * @returns {Child}
 */
export function TableScreen({ link }) {
  const [session] = useState(() => new Session(link));
  useStore(session);
  useStore(settings);
  useEffect(() => {
    const redraw = () => session.changed();
    wideScreen.addEventListener("change", redraw);
    return () => {
      wideScreen.removeEventListener("change", redraw);
      session.close();
    };
  }, []);
  /** @type {import("preact").ContextType<typeof Opener>} */
  const opener = useMemo(
    () => ({
      thing: (thing) => session.openSheet(cardSheet(thing)),
      pile: (pile, title) => session.openSheet(pileSheet(pile, title)),
    }),
    [],
  );
  if (!session.room || session.socket.finalCode) return unconnected(session.socket);
  const table = h(Opener.Provider, { value: opener }, h(Table, null));
  return h(SessionContext.Provider, { value: session }, table);
}

/** @returns {Child} */
function TopBar() {
  const session = useSession();
  const { room, shown, replay } = session;
  const { turn } = shown.stage;
  const stage = [replay && t("Replay"), turn && t("Turn {turn}", { turn })].filter(Boolean);
  return h(
    "header",
    { class: "top-bar" },
    h("img", { class: "logo", src: "static/icon.svg", alt: "" }),
    div("grow titles", h1("", room.title), span("stage", stage.join(" · "))),
    room.phase !== "waiting" && !wideScreen.matches && h(PageButtons, null),
    button(t("Menu"), () => session.openSheet(menuSheet()), { icon: "menu", class: "bare quiet" }),
  );
}

/** @returns {Child} */
function Table() {
  const session = useSession();
  const { room, live, question } = session;
  const hasEnded = !!live.update?.ending && !live.isBehind;
  useEffect(() => {
    if (hasEnded) session.openSheet(endingSheet());
  }, [hasEnded]);
  useEffect(() => {
    document.title = question ? `● ${t("Your move")} · ${room.title}` : room.title;
  }, [!question, room.title]);

  const sheets = session.sheets.map(({ title, class: name, draw }, key) =>
    h(Sheet, { title, class: name, key, close: () => session.closeSheet() }, draw()),
  );
  const surface = div("surface", h(Board, null), h(Roll, null), h(Secret, null));
  const play = h(
    "main",
    { class: "table-body" },
    wideScreen.matches
      ? [
          div("play", surface, h(Hand, null)),
          div("column", h(Dock, null), h(Side, null)),
          h(Preview, null),
        ]
      : div("play", surface, h(Dock, null, h(Hand, null))),
    h(Announcements, null),
  );
  return div(
    classes("table", session.socket.link.watch && "television"),
    h(TopBar, null),
    reconnecting(session.socket),
    room.phase === "waiting" ? h(WaitingRoom, null) : play,
    sheets,
  );
}
