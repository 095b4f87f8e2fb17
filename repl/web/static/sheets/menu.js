// A table's menu: its rules, its people, its links and this browser's settings.

import { div, h3, p } from "../core/dom.js";
import { goToLobby, tokensFor } from "../core/links.js";
import { settings } from "../core/settings.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { closingTable } from "../widgets/connection.js";
import {
  button,
  checkField,
  form,
  languageField,
  selectField,
  textField,
} from "../widgets/controls.js";
import { useReply } from "../widgets/reply.js";
import { Copyable } from "../widgets/share.js";
import { linkSheet, SeatList } from "./seats.js";

/** @returns {Child} */
function Rules() {
  const { reply, notice } = useReply(useSession().socket, "rules");
  if (!reply) return notice;
  const controls = t(
    "Tap what is lit to choose it, or use the buttons or the keys 1 to 9. Tap any other card or name to read it.",
  );
  return div(
    "stack",
    [reply.text, ...reply.additions].map((one) => p("prose", one)),
    p("tip", controls),
  );
}

/** @returns {Child} */
function Saved() {
  const { reply, notice } = useReply(useSession().socket, "save");
  const label = t("To carry on in a terminal, close the table and type this.");
  return reply ? div("stack", p("", label), h(Copyable, { label, text: reply.command })) : notice;
}

/** @returns {Child} */
function Closing() {
  const session = useSession();
  return closingTable(() => session.send("close"));
}

/** @returns {Child} */
function Preferences() {
  const session = useSession();
  const { room } = session;
  const own = room.seats[room.you.seat ?? -1];
  const [name, setName] = useState(own?.name ?? "");
  /** @type {(label: string, setting: "pace" | "theme", choices: [string, string][]) => Child} */
  const field = (label, setting, choices) =>
    selectField(label, settings.get(setting), choices, (value) => settings.set(setting, value));
  const rename = async () => (await session.send("name", { name })) && settings.set("name", name);
  return [
    div(
      "pairs",
      field(t("Pace of play"), "pace", [
        ["slow", t("Slow")],
        ["", t("Steady")],
        ["fast", t("Fast")],
        ["instant", t("No pauses")],
      ]),
      field(t("Colours"), "theme", [
        ["", t("Automatic")],
        ["light", t("Light")],
        ["dark", t("Dark")],
      ]),
      languageField(room, (lang) => session.changeLanguage(lang)),
    ),
    own &&
      form(
        "join",
        rename,
        textField(t("Your name"), name, setName, { most: 20 }),
        button(t("Rename"), "submit", { disabled: name === own.name }),
      ),
    own &&
      room.has_guide &&
      checkField(
        t("Guided game"),
        t("Explains each sort of question the first time."),
        room.you.guide,
        (on) => session.send("guide", { on }),
      ),
  ];
}

/** @returns {Child} */
function Menu() {
  const session = useSession();
  const { links, you, is_local: isLocal } = session.room;
  /** @typedef {import("../widgets/icons.js").IconName} IconName */
  /** @type {(title: string, icon: IconName, body: () => Child) => Child} */
  const page = (title, icon, body) =>
    button(title, () => session.openSheet({ title, draw: () => h(body, null) }), { icon });
  /** @type {(title: string, icon: IconName, name: "invite" | "watch" | "seat", about: string) => Child} */
  const share = (title, icon, name, about) => {
    const link = links[name];
    const sheet = link && linkSheet(title, about, { link, qr: links[`${name}_qr`], isLocal });
    return sheet && button(title, () => session.openSheet(sheet), { icon });
  };
  return div(
    "stack",
    div(
      "menu",
      page(t("How to play"), "rules", Rules),
      page(t("Seats"), "people", SeatList),
      share(t("Invitation"), "send", "invite", t("Whoever opens this can take a free seat.")),
      share(
        t("Show on a television"),
        "screen",
        "watch",
        t("This shows the public table, and no secrets."),
      ),
      share(
        t("Move to another device"),
        "lock",
        "seat",
        t("This opens your own seat. Keep it to yourself."),
      ),
      you.is_host && [page(t("Save"), "save", Saved), page(t("Close the table"), "stop", Closing)],
      tokensFor("").length > 0 && button(t("Lobby"), goToLobby, { icon: "home" }),
    ),
    h3("", t("Settings")),
    h(Preferences, null),
  );
}

/** @returns {import("../table/session.js").OpenSheet} */
export function menuSheet() {
  return { title: t("Menu"), draw: () => h(Menu, null) };
}
