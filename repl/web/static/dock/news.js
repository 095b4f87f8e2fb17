// The latest lines of the log, and the dice that were just rolled.

import { contentsOf, isCovered, plain } from "../board/contents.js";
import { Card } from "../board/parts.js";
import { text } from "../board/text.js";
import { die } from "../board/tokens.js";
import { div, span, spoken } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { h } from "../vendor/preact.js";
import { icon } from "../widgets/icons.js";

const SHOWN_LINES = 4;
const SPOKEN_LINES = 12;

/**
 * @param {{line: Line}} props
 * @returns {Child}
 */
export function LineText({ line }) {
  const { shown, isPeeking } = useSession();
  const isHidden = isCovered(line, shown.update) && !isPeeking;
  return span(
    line.private ? "private" : "",
    line.private && [icon("lock"), spoken(t("Only you see"))],
    isHidden ? span("hidden", t("Your secret")) : text(line.text),
  );
}

/** @returns {Child} With the last card that they name, unless it is a secret. */
export function News() {
  const { shown, looks, question } = useSession();
  const { log, update } = shown;
  const first = Math.max(log.length - SHOWN_LINES, 0);
  const lines = log.slice(first);
  const { things } = contentsOf(update);
  const named = lines
    .filter((line) => line.turn === log.at(-1)?.turn && !line.private)
    .flatMap((line) => line.text)
    .findLast(({ card, id }) => {
      const look = looks.of(card ?? "");
      const isCard = (things.get(id ?? "")?.kind ?? "card") === "card" && look?.layout !== "board";
      return look && isCard && (look.text.length > 0 || look.layout === "playing_card");
    });
  /** @type {Piece | undefined} */
  const piece = named && {
    name: named.text,
    face: named.card ?? "",
    id: "",
    reverse: "",
    text: [],
    parts: [],
    style: "plain",
  };
  return (
    lines.length > 0 &&
    div(
      "news",
      piece && !question && h(Card, { piece, key: piece.face }),
      div(
        "news-lines",
        lines.map((line, at) => h("p", { key: first + at }, h(LineText, { line }))),
      ),
    )
  );
}

/** @returns {Child} What a screen reader says as the game goes on. */
export function Announcements() {
  const { log, oldLines, update } = useSession().shown;
  const first = Math.max(oldLines, log.length - SPOKEN_LINES);
  const lines = log
    .slice(first)
    .map((line, at) =>
      h("p", { key: first + at }, isCovered(line, update) ? "" : plain(line.text)),
    );
  return h("div", { class: "spoken", role: "log", "aria-label": t("News") }, lines);
}

/** @returns {Child} */
export function Roll() {
  const { roll, log } = useSession().shown;
  const dice = roll?.text.filter((one) => one.sides !== undefined).map(die);
  return roll && h("div", { class: "roll", key: log.lastIndexOf(roll), "aria-hidden": true }, dice);
}
