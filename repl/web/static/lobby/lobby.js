// The first page: games to start, and tables to go back to.

import { div, h1, h2, h3, li, p, span, ul } from "../core/dom.js";
import { goToTable } from "../core/links.js";
import { settings } from "../core/settings.js";
import { Socket } from "../core/socket.js";
import { useStore } from "../core/store.js";
import { loadStrings, t } from "../core/strings.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { closingTable, reconnecting, unconnected } from "../widgets/connection.js";
import { button, languageField, textField } from "../widgets/controls.js";
import { picture } from "../widgets/picture.js";
import { Sheet } from "../widgets/sheet.js";
import { report } from "../widgets/toasts.js";
import { Saves } from "./saves.js";
import { Setup } from "./setup.js";

const FEW_TABLES = 4;

/** @typedef {(fields: object) => Promise<unknown>} Create */

/**
 * @param {{link: import("../core/links.js").Link}} props
 * @returns {Child}
 */
export function Lobby({ link }) {
  const [lobby, setLobby] = useState(/** @type {LobbyState | null} */ (null));
  const [socket] = useState(() => {
    const language = () => settings.get("lang") || navigator.language.replace(/^en\b.*/, "");
    return new Socket(link, language, (message) => {
      if (message.type === "lobby") loadStrings(message.lang).then(() => setLobby(message));
    });
  });
  useStore(socket);
  useStore(settings);
  useEffect(() => {
    document.title = "Cardwright";
    return () => socket.close();
  }, []);
  if (!lobby || socket.finalCode) return unconnected(socket);

  /** @type {(lang: string) => unknown} */
  const changeLanguage = (lang) => {
    settings.set("lang", lang);
    return socket.request("language", { lang }).catch(report);
  };
  const rename = (/** @type {string} */ name) => settings.set("name", name);
  const header = h(
    "header",
    { class: "masthead" },
    div(
      "brand",
      h("img", { class: "logo", src: "static/icon.svg", alt: "" }),
      h1("", "Cardwright"),
    ),
    div(
      "fields",
      textField(t("Your name"), settings.get("name"), rename, { most: 20 }),
      languageField(lobby, changeLanguage),
    ),
  );
  const body = h(
    "main",
    { class: "lobby-body" },
    (lobby.tables.length > 0 || !lobby.is_host) && h(Tables, { lobby, socket }),
    lobby.is_host && h(Games, { lobby, socket }),
  );
  return div("lobby", reconnecting(socket), header, body);
}

/**
 * @param {{lobby: LobbyState, socket: Socket}} props
 * @returns {Child}
 */
function Tables({ lobby, socket }) {
  const [showsAll, setShowsAll] = useState(!lobby.is_host);
  const [closing, setClosing] = useState(/** @type {TableEntry | null} */ (null));
  const cancel = () => setClosing(null);
  const close = () => socket.request("close", { table: closing?.table }).catch(report).then(cancel);
  const phases = {
    waiting: t("Waiting for players"),
    playing: t("In play"),
    over: t("Finished"),
    halted: t("Stopped"),
  };
  const rows = lobby.tables.slice(0, showsAll ? undefined : FEW_TABLES).map((entry) =>
    li(
      "entry",
      div(
        "grow",
        span("name", entry.title),
        span("detail", [phases[entry.phase], ...entry.names.filter(Boolean)].join(" · ")),
      ),
      button(lobby.is_host ? t("Open") : t("Join"), () => goToTable(entry), { class: "primary" }),
      lobby.is_host &&
        button(t("Close the table"), () => setClosing(entry), {
          icon: "close",
          class: "bare quiet small",
        }),
    ),
  );
  const list = rows.length ? ul("entries", rows) : p("detail", t("No table has a free seat yet."));
  return h(
    "section",
    null,
    div(
      "section-head",
      h2("", t("Tables")),
      rows.length < lobby.tables.length &&
        button(t("Show more"), () => setShowsAll(true), { class: "quiet" }),
    ),
    list,
    closing && h(Sheet, { title: closing.title, close: cancel }, closingTable(close)),
  );
}

/**
 * @param {{lobby: LobbyState, socket: Socket}} props
 * @returns {Child}
 */
function Games({ lobby, socket }) {
  const [sheet, setSheet] = useState(/** @type {GameEntry | "saves" | null} */ (null));
  const [isBusy, setBusy] = useState(false);
  const close = () => setSheet(null);
  /** @type {Create} */
  const create = async (fields) => {
    if (isBusy) return;
    setBusy(true);
    const name = settings.get("name").trim();
    await socket.request("create", { name, lang: lobby.lang, ...fields }).then(goToTable, report);
    setBusy(false);
  };
  const tiles = lobby.games?.map((game) =>
    h(
      "li",
      { class: "game", "aria-label": game.title },
      div("cover", picture(game.cover)),
      div("game-words", h3("", game.title), p("", game.summary)),
      div(
        "game-buttons",
        button(
          t("Play against bots"),
          () => create({ game: game.id, guide: lobby.defaults?.guide }),
          {
            class: "primary",
            icon: "play",
            disabled: isBusy,
          },
        ),
        button(t("Friends and options"), () => setSheet(game), { icon: "people" }),
      ),
    ),
  );
  return h(
    "section",
    null,
    div(
      "section-head",
      h2("", t("What will you play?")),
      button(t("Saved games"), () => setSheet("saves"), { icon: "clock" }),
    ),
    ul("games", tiles),
    sheet === "saves"
      ? h(Sheet, { title: t("Saved games"), close }, h(Saves, { socket, create }))
      : sheet &&
          h(Sheet, { title: sheet.title, close }, h(Setup, { game: sheet, lobby, socket, create })),
  );
}
