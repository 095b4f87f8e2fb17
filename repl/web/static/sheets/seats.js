// Who sits where, the host's powers over seats, and the links to a table.

import { presence } from "../board/panels.js";
import { pawn } from "../board/tokens.js";
import { div, li, p, span, ul } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { h } from "../vendor/preact.js";
import { button } from "../widgets/controls.js";
import { Share } from "../widgets/share.js";

/** @typedef {import("../table/session.js").OpenSheet} OpenSheet */

/**
 * @param {string} title
 * @param {string} explanation
 * @param {{link: string, qr?: string, isLocal: boolean}} link
 * @returns {OpenSheet}
 */
export function linkSheet(title, explanation, link) {
  const draw = () => div("stack", p("", explanation), h(Share, { label: title, ...link }));
  return { title, class: "narrow", draw };
}

/**
 * @param {{seat: number}} props
 * @returns {Child}
 */
function Powers({ seat }) {
  const session = useSession();
  const { bot, name, is_free } = /** @type {Seat} */ (session.room.seats[seat]);
  /** @type {(type: string, fields?: object) => () => unknown} */
  const act = (type, fields) => () => {
    session.closeSheet();
    session.send(type, { seat, ...fields });
  };
  const renew = async () => {
    const reply = await session.send("new_link", { seat });
    if (!reply) return;
    session.closeSheet();
    const explanation = t("Whoever opens this takes the seat. Its old link has stopped working.");
    session.openSheet(linkSheet(name, explanation, { ...reply, isLocal: session.room.is_local }));
  };
  const isOwn = seat === session.room.you.seat;
  if (bot)
    return div(
      "menu",
      button(t("Give the seat to a person"), act("bot", { bot: null }), { icon: "people" }),
    );
  return div(
    "menu",
    button(t("Give the seat to a bot"), act("bot"), { icon: "bot" }),
    !isOwn && button(t("Make a new link for the seat"), renew, { icon: "send" }),
    !isOwn &&
      !is_free &&
      button(t("Free the seat for anyone invited"), act("free"), { icon: "stop" }),
  );
}

/** @returns {Child} */
export function SeatList() {
  const session = useSession();
  const { seats, you } = session.room;
  const rows = seats.map((one) => {
    const { seat, name } = one;
    const manage = () =>
      session.openSheet({ title: name, class: "narrow", draw: () => h(Powers, { seat }) });
    return li(
      one.is_free ? "entry free" : "entry",
      pawn(seat),
      span("grow name", name),
      one.is_free
        ? span("token faint", t("vacant"))
        : presence(one, seat === you.seat) || span("token", t("here")),
      you.is_host &&
        button(t("Manage {player}", { player: name }), manage, {
          icon: "menu",
          class: "bare quiet",
        }),
    );
  });
  return ul("entries seats", rows);
}
