// A WebSocket that finds its way back, with requests that get replies.

import { keepToken, tokensFor } from "./links.js";
import { Store } from "./store.js";
import { t } from "./strings.js";

const FINAL_CODES = [4401, 4404, 4409, 4422];
const PING_EVERY = 20_000;
const PING_PATIENCE = 5_000;

/** @typedef {{code: string, message: string}} Failure */

export class Socket extends Store {
  isOpen = false;
  /** Whether it has dropped, or failed to open, and is trying again. */
  isLost = false;
  /** The close code after which there is no point in trying again, or 0. */
  finalCode = 0;
  /** The last error that was no reply to a request. */
  lastError = "";

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (reply: any) => void, reject: (failure: Failure) => void}>} */
  #awaited = new Map();
  #lastId = 0;
  #failures = 0;
  #timer = 0;
  #lifetime = new AbortController();

  /**
   * @param {import("./links.js").Link} link
   * @param {() => string} language The one to ask for, or "" for the server's choice.
   * @param {(message: Message) => void} receive
   */
  constructor(link, language, receive) {
    super();
    this.link = link;
    this.language = language;
    this.receive = receive;
    const { signal } = this.#lifetime;
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(), {
      signal,
    });
    addEventListener("online", () => this.#check(), { signal });
    addEventListener("offline", () => this.#check(), { signal });
    this.#connect();
  }

  /**
   * @template {string} T
   * @param {T} type
   * @param {object} [fields]
   * @returns {Promise<Reply<T>>} It rejects with a `Failure`.
   */
  request(type, fields = {}) {
    return new Promise((resolve, reject) => {
      if (!this.isOpen) return reject({ code: "offline", message: t("Reconnecting…") });
      this.#awaited.set(++this.#lastId, { resolve, reject });
      this.#socket?.send(JSON.stringify({ type, ...fields, id: this.#lastId }));
    });
  }

  /** @returns {void} */
  close() {
    this.#lifetime.abort();
    this.#drop();
  }

  /** @returns {void} */
  #connect() {
    this.#drop();
    const { table, watch } = this.link;
    const url = new URL(table ? `t/${table}/ws` : "ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#after(2 * PING_PATIENCE, () => this.#lose(0));
    socket.onopen = () => {
      const tokens = watch ? [watch] : tokensFor(table);
      socket.send(JSON.stringify({ type: "hello", tokens, lang: this.language() || undefined }));
    };
    socket.onmessage = (event) => this.#take(JSON.parse(event.data));
    socket.onclose = (event) => this.#lose(event.code);
  }

  /**
   * @param {Message} message
   * @returns {void}
   */
  #take(message) {
    this.#after(PING_EVERY, () => this.#check());
    if (message.type === "token") keepToken(this.link.table, message.token);
    else if (message.type === "reply" || message.type === "error") {
      const awaited = this.#awaited.get(message.id ?? 0);
      this.#awaited.delete(message.id ?? 0);
      if (message.type === "reply") awaited?.resolve(message);
      else if (awaited) awaited.reject(message);
      else this.lastError = message.message;
    } else {
      this.isOpen = true;
      this.isLost = false;
      this.#failures = 0;
      this.receive(message);
    }
  }

  /**
   * A phone that was locked can hold a socket that is dead but not closed.
   * @returns {void}
   */
  #check() {
    if (this.finalCode) return;
    if (this.isOpen) {
      this.#after(PING_PATIENCE, () => this.#lose(0));
      this.request("ping").catch(() => {});
    } else if (!this.#socket) this.#connect();
  }

  /**
   * @param {number} code
   * @returns {void}
   */
  #lose(code) {
    this.#drop();
    if (FINAL_CODES.includes(code)) this.finalCode = code;
    else {
      this.isLost = true;
      const wait = Math.min(250 * 2 ** this.#failures++, 5_000);
      this.#after(wait * (0.75 + Math.random() / 2), () => this.#connect());
    }
    this.changed();
  }

  /** @returns {void} */
  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.isOpen = false;
    for (const { reject } of this.#awaited.values()) {
      reject({ code: "offline", message: t("Reconnecting…") });
    }
    this.#awaited.clear();
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action It replaces any that was due.
   * @returns {void}
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
