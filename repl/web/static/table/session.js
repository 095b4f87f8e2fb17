// One visit to a table: all that the server has said, and what the person is looking at.

import { settings } from "../core/settings.js";
import { Socket } from "../core/socket.js";
import { Store } from "../core/store.js";
import { loadStrings, t } from "../core/strings.js";
import { useContext } from "../vendor/hooks.js";
import { createContext } from "../vendor/preact.js";
import { report, toast } from "../widgets/toasts.js";
import { Looks } from "./looks.js";
import { Playback } from "./playback.js";
import { Replay } from "./replay.js";

/** @typedef {{face: string, name: string, id?: string}} Thing */
/** @typedef {{title: string, class?: string, draw: () => Child}} OpenSheet */

const CHAT_LINES = 200;

export class Session extends Store {
  /** @type {Room | null} */
  room = null;
  /** @type {ChatLine[]} */
  chat = [];
  /** The number of the last chat line that the person has had in front of them. */
  chatRead = 0;
  /** @type {OpenSheet[]} The last is in front. */
  sheets = [];
  /** @type {Replay | null} */
  replay = null;
  isPeeking = false;
  /** @type {{question: string, key: string} | null} */
  hint = null;
  /** @type {{question: string, message: string} | null} Why a rule failed under an answer. */
  failed = null;
  looks = new Looks();
  live = new Playback(() => this.changed());

  #answered = "";

  /** @param {import("../core/links.js").Link} link */
  constructor(link) {
    super();
    this.socket = new Socket(link, () => settings.get("lang"), this.#receive.bind(this));
    this.socket.watch(() => this.changed());
  }

  /** @returns {Playback} */
  get shown() {
    return this.replay?.playback.update ? this.replay.playback : this.live;
  }

  /** @returns {Question | null} It waits until the screen has caught up. */
  get question() {
    return this.shown.isBehind ? null : (this.shown.update?.question ?? null);
  }

  /** @returns {boolean} */
  get canAnswer() {
    const isPaused = !this.socket.isOpen || this.room?.vote?.about === "undo";
    return this.question !== null && this.question.id !== this.#answered && !isPaused;
  }

  /**
   * @param {string | undefined} id A thing's or a player's.
   * @returns {Choice[]} The open options that are about it.
   */
  optionsFor(id) {
    const options = (this.canAnswer && this.question?.options) || [];
    return id ? options.filter((option) => option.things.includes(id)) : [];
  }

  /**
   * A refusal is shown to the person, and gives null.
   * @template {string} T
   * @param {T} type
   * @param {object} [fields]
   * @returns {Promise<Reply<T> | null>}
   */
  send(type, fields) {
    return this.socket.request(type, fields).catch(report);
  }

  /**
   * @param {"answer" | "wave" | "back"} type
   * @param {string} [key]
   * @returns {Promise<void>}
   */
  async answer(type, key) {
    const question = this.question?.id;
    if (!question || !this.canAnswer) return;
    this.#answered = question;
    this.sheets = [];
    this.live.skip();
    this.failed = null;
    await this.socket.request(type, { question, key }).catch((failure) => {
      this.#answered = "";
      if (failure.code === "failed") this.failed = { question, message: failure.message };
      else report(failure);
    });
    this.changed();
  }

  /** @returns {void} */
  forgetFailure() {
    this.failed = null;
    this.changed();
  }

  /**
   * @param {string} key
   * @returns {Promise<void>}
   */
  async takeOffer(key) {
    this.closeSheet();
    this.live.skip();
    const reply = await this.send("offer", { question: this.question?.id ?? null, key });
    if (reply?.is_queued) toast(t("It will be done at your next chance."));
  }

  /** @returns {void} It names the question on the screen, so that it cannot count twice. */
  undo() {
    this.live.skip();
    this.send("undo", { question: this.question?.id ?? null });
  }

  /** @returns {Promise<void>} */
  async askHint() {
    this.hint = await this.send("hint", { question: this.question?.id });
    this.changed();
  }

  /**
   * @param {string} lang
   * @returns {void}
   */
  changeLanguage(lang) {
    settings.set("lang", lang);
    this.sheets = [];
    this.stopReplay();
    this.send("language", { lang });
  }

  /**
   * @param {OpenSheet} sheet
   * @returns {void}
   */
  openSheet(sheet) {
    this.sheets = [...this.sheets, sheet];
    this.changed();
  }

  /** @returns {void} */
  closeSheet() {
    this.sheets = this.sheets.slice(0, -1);
    this.changed();
  }

  /**
   * @param {boolean} isOn
   * @returns {void}
   */
  peek(isOn) {
    this.isPeeking = isOn;
    this.changed();
  }

  /**
   * @param {number} turn
   * @returns {void}
   */
  startReplay(turn) {
    this.sheets = [];
    this.replay ??= new Replay(this.socket, this.room?.you.seat ?? null, () => this.changed());
    this.replay.goToTurn(turn);
  }

  /** @returns {void} */
  stopReplay() {
    this.replay?.pause();
    this.replay = null;
    this.changed();
  }

  /** @returns {void} */
  close() {
    this.stopReplay();
    this.live.skip();
    this.socket.close();
  }

  /**
   * @param {Message} message
   * @returns {void}
   */
  #receive(message) {
    if (message.type === "room") this.#enter(message);
    else if (message.type === "update") {
      // After a reconnection the question is asked afresh.
      if (message.start === 0) this.#answered = "";
      this.live.add(message);
    } else if (message.type === "chat") {
      this.chat = [...(message.is_whole ? [] : this.chat), ...message.lines].slice(-CHAT_LINES);
      if (message.is_whole) this.chatRead = this.chat.at(-1)?.number ?? 0;
      else this.#announce(message.lines);
    }
    this.changed();
  }

  /**
   * @param {Room} room
   * @returns {void}
   */
  #enter(room) {
    const earlier = this.room;
    this.room = room;
    this.live.hostsPace = room.pace ?? 1;
    if (earlier?.game_number !== room.game_number || earlier.you.seat !== room.you.seat) {
      this.live.forget();
      this.sheets = [];
    }
    const isAsked = room.vote?.waiting.includes(room.you.seat ?? -1);
    if (isAsked && room.vote?.number !== earlier?.vote?.number) this.sheets = [];
    if (room.phase !== "over") this.stopReplay();
    if (earlier?.phase === "waiting" && room.phase !== "waiting") this.sheets = [];
    loadStrings(room.lang)
      .then(() => this.changed())
      .then(() => this.looks.load(room.cards))
      .then(() => this.changed());
  }

  /**
   * @param {ChatLine[]} lines
   * @returns {void}
   */
  #announce(lines) {
    for (const { is_event, seat, name, text } of lines) {
      if (is_event) toast(text);
      else if (seat !== this.room?.you.seat)
        toast(t("{field}: {value}", { field: name, value: text }));
    }
  }
}

export const SessionContext = createContext(/** @type {Session | null} */ (null));

/** @returns {Session & {room: Room}} For components, which are drawn only once there is a room. */
export function useSession() {
  return /** @type {Session & {room: Room}} */ (useContext(SessionContext));
}
