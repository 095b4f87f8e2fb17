// The log, turn by turn.

import { isCovered } from "../board/contents.js";
import { h3, span } from "../core/dom.js";
import { t } from "../core/strings.js";
import { LineText } from "../dock/news.js";
import { useSession } from "../table/session.js";
import { useState } from "../vendor/hooks.js";
import { Fragment, h } from "../vendor/preact.js";
import { button } from "../widgets/controls.js";
import { Feed } from "../widgets/feed.js";
import { whySheet } from "./why.js";

const PAGE_OF_LINES = 80;

/** @returns {Child} */
export function Log() {
  const session = useSession();
  const [most, setMost] = useState(PAGE_OF_LINES);
  const { log, update } = session.shown;
  const first = Math.max(log.length - most, 0);
  const lines = log.slice(first).map((line, offset) => {
    const at = first + offset;
    const why = () => session.openSheet(whySheet({ line: at }));
    const heading = line.turn ? t("Turn {turn}", { turn: line.turn }) : t("Set-up");
    return h(
      Fragment,
      { key: at },
      (!offset || log[at - 1]?.turn !== line.turn) && h3("turn-heading", heading),
      h(
        "p",
        { class: "log-line" },
        span("grow", h(LineText, { line })),
        !session.replay &&
          !isCovered(line, update) &&
          button(t("Why?"), why, { icon: "why", class: "bare quiet small" }),
      ),
    );
  });
  const earlier =
    first > 0 && button(t("Earlier lines"), () => setMost(most * 3), { class: "small" });
  return h(Feed, { label: t("Log") }, earlier, lines);
}
