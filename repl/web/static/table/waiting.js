// The room in which people gather before the first card is dealt.

import { div, h2, p } from "../core/dom.js";
import { settings } from "../core/settings.js";
import { t } from "../core/strings.js";
import { Chat } from "../sheets/chat.js";
import { SeatList } from "../sheets/seats.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button, form, languageField, selectField, textField } from "../widgets/controls.js";
import { Share } from "../widgets/share.js";
import { useSession } from "./session.js";

/** @returns {Child} */
export function JoinForm() {
  const session = useSession();
  const [name, setName] = useState(settings.get("name"));
  const [picked, pick] = useState("");
  /** @type {[string, string][]} */
  const free = session.room.seats
    .filter((seat) => seat.is_free)
    .map(({ seat, name }) => [String(seat), name]);
  const seat = free.some(([key]) => key === picked) ? picked : "";
  const sit = () => {
    settings.set("name", name.trim());
    return session.send("sit", { name: name.trim(), seat: seat ? Number(seat) : undefined });
  };
  return form(
    "join",
    sit,
    textField(t("Your name"), name, setName, { most: 20 }),
    free.length > 1 && selectField(t("Seat"), seat, [["", t("Any")], ...free], pick),
    button(t("Take a seat"), "submit", { class: "primary" }),
  );
}

/** @returns {Child} */
export function WaitingRoom() {
  const session = useSession();
  const { room } = session;
  const { you, links } = room;
  const seats = h(
    "section",
    { class: "box stack" },
    h2("", t("Seats")),
    you.can_sit && h(JoinForm, null),
    h(SeatList, null),
    p("detail", t("The game starts when every seat is taken.")),
    div(
      "buttons",
      you.is_host &&
        button(t("Start now, with bots"), () => session.send("start"), { icon: "play" }),
      you.seat !== null &&
        button(t("Leave my seat"), () => session.send("stand"), { class: "quiet" }),
    ),
    languageField(room, (lang) => session.changeLanguage(lang)),
  );
  const invitation =
    links.invite &&
    h(
      "section",
      { class: "box stack" },
      h2("", t("Invite your friends")),
      h(Share, {
        label: t("Invitation"),
        link: links.invite,
        qr: links.invite_qr,
        isLocal: room.is_local,
      }),
    );
  const chat =
    you.can_chat && h("section", { class: "box stack talk" }, h2("", t("Chat")), h(Chat, null));
  return h("main", { class: "waiting-room" }, div("boxes", invitation, seats, chat));
}
