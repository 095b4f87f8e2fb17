// The panels of a board: the table's own, and each player's mat.

import { classes, div, h2, h3, span, spoken } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { picture } from "../widgets/picture.js";
import { hasPlaces, plain, thingsIn } from "./contents.js";
import { parts } from "./parts.js";
import { places } from "./places.js";
import { rows } from "./rows.js";
import { Tappable } from "./tappable.js";
import { text } from "./text.js";
import { pawn, seatClass } from "./tokens.js";

/** @typedef {import("./contents.js").Panel} Panel */

/**
 * @param {Panel} panel
 * @param {number} skipped How many of its first parts are drawn elsewhere.
 * @returns {Child}
 */
function body({ sections }, skipped = 0) {
  return sections.map((section, at) => {
    const own = section.parts.slice(at ? 0 : skipped);
    const cards = own.filter((part) => part.type === "cards");
    const small = own.filter((part) => part.type !== "cards");
    return [
      at > 0 && section.title.length > 0 && h3("caption", text(section.title)),
      own.length > 0 && div("parts", div("markers", parts(small)), div("piles", parts(cards))),
      section.places.length ? places(section) : rows(section),
    ];
  });
}

/**
 * @param {Panel} panel
 * @returns {Child}
 */
export function sharedPanel(panel) {
  const isLarge = hasPlaces(panel) || panel.sections.some((section) => section.rows.length > 4);
  const { title } = panel.main;
  return h(
    "section",
    { key: panel.key, class: classes("panel", isLarge && "large") },
    title.length > 0 && h2("panel-title", text(title)),
    body(panel),
  );
}

/**
 * @param {Seat | undefined} seat
 * @param {boolean} isOwn
 * @returns {Child}
 */
export function presence(seat, isOwn) {
  if (seat?.bot)
    return h("span", { class: "presence", title: t("Bot") }, icon("bot"), spoken(t("Bot")));
  if (isOwn) return span("presence token", t("you"));
  return seat && !seat.is_here && span("presence token faint", t("not here"));
}

/**
 * @param {import("../table/session.js").Session} session
 * @param {Panel} panel
 * @returns {boolean}
 */
export function holdsAnswer(session, panel) {
  return [...thingsIn(panel.sections)].some(({ piece }) => session.optionsFor(piece.id).length);
}

/**
 * Where room is short, places that are not wanted are folded away.
 * @param {{panel: Panel, isWanted: boolean}} props
 * @returns {Child}
 */
export function Mat({ panel, isWanted }) {
  const session = useSession();
  const [choice, setChoice] = useState({ isOpen: false, wasWanted: /** @type {unknown} */ (null) });
  const { update } = session.shown;
  const { main } = panel;
  const seat = main.owner ?? 0;
  const isActive = session.shown.stage.active === seat && !update?.over;
  const isOwn = update?.seat === seat;
  const isLarge = hasPlaces(panel);
  const isOpen = !isLarge || (choice.wasWanted === isWanted ? choice.isOpen : isWanted);

  const title = plain(main.title) || (update?.names[seat] ?? "");
  const face = main.title.find((one) => one.card)?.card ?? "";
  const look = session.looks.of(face);
  const name = h(
    Tappable,
    { thing: { face, name: title, id: panel.key }, class: "mat-name", label: title },
    look && picture(session.looks.picture("portrait", face), "portrait"),
    pawn(seat),
    span("mat-title", title),
  );
  const fold = () => setChoice({ isOpen: !isOpen, wasWanted: isWanted });
  const head = div(
    "mat-head",
    h2("", name),
    isActive && h("span", { class: "turn-mark" }, icon("play"), spoken(t("Their turn"))),
    update?.winners.includes(seat) && span("won", icon("crown"), spoken(t("Winner"))),
    presence(session.room.seats[seat], isOwn),
    isLarge &&
      button(isOpen ? t("Show less") : t("Show more"), fold, {
        icon: "down",
        class: "bare quiet fold",
      }),
  );
  // A single card that comes first stands for the player.
  const first = main.parts[0];
  const hasLead =
    !isLarge && first?.type === "cards" && first.layout === "card_row" && first.total === 1;
  const isLit = session.optionsFor(panel.key).length > 0;
  const style = classes(
    "mat",
    seatClass(seat),
    isActive && "active",
    isLit && "lit",
    !isOpen && "folded",
  );
  return h(
    "section",
    { class: style, "data-seat": seat, style: { "--tint": look?.colour } },
    head,
    !isOpen &&
      div(
        "brief",
        main.brief.map((line) => span("", text(line))),
      ),
    div(
      "mat-body",
      hasLead && div("lead", parts([first])),
      div("mat-rest", body(panel, Number(hasLead))),
    ),
  );
}
