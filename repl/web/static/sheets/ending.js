// The end of a game: who won, who was who, and the turns that decided it.

import { plain } from "../board/contents.js";
import { text } from "../board/text.js";
import { classes, div, h3, li, p, span, ul } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { h } from "../vendor/preact.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { picture } from "../widgets/picture.js";

/**
 * @param {Update} update
 * @returns {string}
 */
export function verdict({ winners, seat, names }) {
  if (seat !== null && winners.includes(seat)) return t("You win!");
  const others = winners.map((winner) => names[winner] ?? "");
  const last = others.pop();
  if (last === undefined) return t("Nobody wins");
  if (!others.length) return t("{player} wins", { player: last });
  const players = t("{one} and {other}", { one: others.join(t(", ")), other: last });
  return t("{players} win", { players });
}

/**
 * @param {{result: Result}} props
 * @returns {Child}
 */
function Standing({ result }) {
  const { looks } = useSession();
  const { name, role, team, reason, won, score } = result;
  const face = role.find((one) => one.card)?.card ?? "";
  return li(
    classes("entry", won && "winner"),
    looks.of(face) && picture(looks.picture("portrait", face), "portrait"),
    div(
      "grow",
      span("name", text(name)),
      role.length > 0 && span("", text(role), team.length > 0 && ` · ${plain(team)}`),
      reason.length > 0 && span("detail", text(reason)),
    ),
    won && span("token good", icon("crown"), t("Winner")),
    score !== null && span("figure", score),
  );
}

/** @returns {Child} */
function Result() {
  const session = useSession();
  const { update } = session.live;
  if (!update?.ending) return null;
  const { results, turning_points } = update.ending;
  const ranked = [...results].sort(
    (a, b) => Number(b.won) - Number(a.won) || (a.place ?? 0) - (b.place ?? 0),
  );
  const points = turning_points.map(({ turn, lines }) =>
    li(
      "entry",
      div(
        "grow",
        span("caption", t("Turn {turn}", { turn })),
        lines.map((line) => p("", text(line))),
      ),
      button(t("Watch turn {turn}", { turn }), () => session.startReplay(turn), {
        icon: "play",
        class: "bare quiet",
      }),
    ),
  );
  const { you } = session.room;
  const rematch = () => {
    session.closeSheet();
    session.send("rematch");
  };
  return div(
    "stack",
    div("verdict", icon("crown"), p("", verdict(update))),
    ul(
      "entries",
      ranked.map((result) => h(Standing, { result })),
    ),
    points.length > 0 && [h3("", t("Turning points")), ul("entries", points)],
    div(
      "buttons sheet-foot",
      button(t("Replay"), () => session.startReplay(0), { icon: "clock" }),
      (you.seat !== null || you.is_host) && button(t("Rematch"), rematch, { class: "primary" }),
    ),
  );
}

/** @returns {import("../table/session.js").OpenSheet} */
export function endingSheet() {
  return { title: t("Result"), draw: () => h(Result, null) };
}
