// Watching a finished game again, a position at a time.

import { report } from "../widgets/toasts.js";
import { Playback } from "./playback.js";

const STEP_TIME = 700;

export class Replay {
  /** @type {ReplayPosition | null} */
  position = null;
  isPlaying = false;

  #timer = 0;
  #requests = 0;

  /**
   * @param {import("../core/socket.js").Socket} socket
   * @param {number | null} seat Whose eyes it is seen through.
   * @param {() => void} changed
   */
  constructor(socket, seat, changed) {
    this.socket = socket;
    this.seat = seat;
    this.changed = changed;
    this.playback = new Playback(changed);
  }

  /** @returns {boolean} */
  get isAtEnd() {
    return !!this.position && this.position.at >= this.position.length;
  }

  /**
   * @param {number} turn
   * @returns {Promise<void>}
   */
  goToTurn(turn) {
    this.pause();
    return this.#fetch({ turn: Math.max(turn, 0) }, false);
  }

  /**
   * @param {number | null} seat
   * @returns {Promise<void>}
   */
  seeAs(seat) {
    this.pause();
    this.seat = seat;
    return this.#fetch({ at: this.position?.at ?? 0 }, false);
  }

  /** @returns {Promise<void>} */
  step() {
    return this.#fetch({ after: this.position?.at ?? 0 }, true);
  }

  /** @returns {Promise<void>} */
  async play() {
    this.isPlaying = true;
    if (!this.playback.isBehind) await this.step();
    clearTimeout(this.#timer);
    if (this.isAtEnd) this.pause();
    else if (this.isPlaying) this.#timer = setTimeout(() => this.play(), STEP_TIME);
  }

  /** @returns {void} */
  pause() {
    clearTimeout(this.#timer);
    this.isPlaying = false;
    this.changed();
  }

  /**
   * @param {object} where
   * @param {boolean} unfolds
   * @returns {Promise<void>}
   */
  async #fetch(where, unfolds) {
    const request = ++this.#requests;
    const reply = await this.socket.request("replay", { seat: this.seat, ...where }).catch(report);
    if (request !== this.#requests) return;
    if (!reply) return this.pause();
    if (!unfolds) this.playback.forget();
    const start = unfolds ? (this.position?.update.lines.length ?? 0) : 0;
    this.position = reply;
    this.playback.add({ ...reply.update, start, lines: reply.update.lines.slice(start) });
  }
}
