// The form that sets up a table.

import { div, h3, p } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useState } from "../vendor/hooks.js";
import {
  button,
  checkField,
  form,
  languageField,
  selectField,
  stepper,
} from "../widgets/controls.js";
import { useReply } from "../widgets/reply.js";

/**
 * @param {string} heading
 * @param {Addition[]} additions
 * @param {string[]} picked
 * @param {(picked: string[]) => void} change
 * @returns {Child}
 */
function additionFields(heading, additions, picked, change) {
  const fields = additions.map(({ id, title, summary }) =>
    checkField(title, summary, picked.includes(id), (isOn) =>
      change(isOn ? [...picked, id] : picked.filter((one) => one !== id)),
    ),
  );
  return fields.length > 0 && div("stack", h3("", heading), fields);
}

/**
 * @param {{
 *   game: GameEntry,
 *   lobby: LobbyState,
 *   socket: import("../core/socket.js").Socket,
 *   create: import("./lobby.js").Create,
 * }} props
 * @returns {Child}
 */
export function Setup({ game, lobby, socket, create }) {
  const [picks, setPicks] = useState({
    packs: /** @type {string[]} */ ([]),
    variants: /** @type {string[]} */ ([]),
    cast: /** @type {Record<number, string>} */ ({}),
    players: 0,
    humans: 2,
    bot: lobby.defaults?.bot ?? "",
    guide: lobby.defaults?.guide ?? false,
    lang: lobby.lang,
    first: "",
    sits: true,
    brisk: false,
  });
  /** @type {(change: Partial<typeof picks>) => void} */
  const set = (change) => setPicks({ ...picks, ...change });
  const rules = { game: game.id, packs: picks.packs, variants: picks.variants };
  const { reply: about, notice } = useReply(socket, "describe", rules);
  const additions = [
    additionFields(t("Packs"), game.packs, picks.packs, (packs) => set({ packs })),
    additionFields(t("Variants"), game.variants, picks.variants, (variants) => set({ variants })),
  ];
  if (!about) return form("stack", () => {}, notice, additions);

  const { fewest, usual, most } = about.players;
  const players = Math.min(Math.max(picks.players || usual, fewest), most);
  const humans = Math.min(picks.humans, players);
  const seats = Array.from({ length: players }, (_, at) =>
    t("Player {number}", { number: at + 1 }),
  );
  const cast = seats.map((_, at) => about.roles.find(({ id }) => id === picks.cast[at])?.id ?? "");
  const lang = about.languages.some(({ code }) => code === picks.lang) ? picks.lang : undefined;
  const submit = () =>
    create({
      ...rules,
      players,
      humans,
      lang,
      bot: picks.bot,
      guide: picks.guide && about.has_guide,
      brisk: picks.brisk,
      cast: cast.some(Boolean) ? cast : undefined,
      first: picks.first === "random" ? "random" : seats[+picks.first - 1] && +picks.first - 1,
      ...(picks.sits && humans > 0 ? {} : { name: undefined }),
    });

  /** @type {[string, string][]} */
  const bots = (lobby.bots ?? []).map(({ id, summary }) => [id, `${id}: ${summary}`]);
  /** @type {[string, string][]} */
  const starters = seats.map((name, at) => [String(at + 1), name]);
  starters.unshift(["", t("As the rules say")], ["random", t("Anyone")]);
  const roleFields = seats.map((player, at) => {
    const free = about.roles.filter(({ id }) => id === cast[at] || !cast.includes(id));
    /** @type {[string, string][]} */
    const roles = free.map(({ id, name }) => [id, name]);
    const change = (/** @type {string} */ id) => set({ cast: { ...picks.cast, [at]: id } });
    return selectField(
      t("Who will {player} be?", { player }),
      cast[at] ?? "",
      [["", t("Anyone")], ...roles],
      change,
    );
  });
  const fields = div(
    "stack",
    div(
      "pairs",
      stepper(t("Players"), players, [fewest, most], (players) => set({ players })),
      stepper(t("People among them"), humans, [0, players], (humans) => set({ humans })),
      humans < players && selectField(t("Bots"), picks.bot, bots, (bot) => set({ bot })),
      languageField({ lang: lang ?? "", languages: about.languages }, (lang) => set({ lang })),
      about.takes_first &&
        selectField(t("Who starts"), picks.first, starters, (first) => set({ first })),
      about.roles.length > 0 && roleFields,
    ),
    humans > 0 && checkField(t("I will play"), "", picks.sits, (sits) => set({ sits })),
    about.has_guide &&
      checkField(
        t("Guided game"),
        t("Explains each sort of question the first time."),
        picks.guide,
        (guide) => set({ guide }),
      ),
    humans > 1 &&
      checkField(
        t("Brisk play"),
        t("Fewer pauses, but a pause can give away a secret choice."),
        picks.brisk,
        (brisk) => set({ brisk }),
      ),
  );
  const start = p(
    "sheet-foot",
    button(t("Open the table"), "submit", { class: "primary", icon: "play" }),
  );
  return form("stack", submit, fields, additions, start);
}
