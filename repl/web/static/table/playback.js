// Lets updates unfold a line of the log at a time, since bots play faster than anyone reads.

import { settings } from "../core/settings.js";

/** @type {Record<string, number>} */
const PACES = { slow: 1.8, fast: 0.45, instant: 0 };
const DICE_TIME = 1_100;

/** @typedef {{line?: Line, update?: Update, stage?: Update, dwell: number}} Beat */

/**
 * @param {Line} line
 * @returns {boolean}
 */
function hasDice(line) {
  return line.text.some((span) => span.sides !== undefined);
}

/**
 * The board changes with the first line, or else just after the last roll, which it would spoil.
 * @param {Update} update
 * @param {Update} previous
 * @returns {Beat[]}
 */
function beatsOf(update, previous) {
  const own = [update, previous].filter((one) => one.seat !== null && one.active === one.seat);
  /** @type {Beat[]} */
  const beats = update.lines.map((line) => {
    if (hasDice(line)) return { line, dwell: DICE_TIME };
    if (own.some((one) => one.turn === line.turn) && update.turn === line.turn)
      return { line, dwell: 0 };
    const letters = line.text.reduce((sum, span) => sum + span.text.length, 0);
    return { line, dwell: Math.min(450 + 11 * letters, 1_800) };
  });
  for (const beat of beats) if (beat.line?.turn === update.turn) beat.stage = update;
  const at = update.lines.findLastIndex(hasDice) + 1;
  beats[at] = { dwell: 0, ...beats[at], update };
  return beats;
}

export class Playback {
  /** @type {Update | null} The one on the screen. */
  update = null;
  /** @type {{turn: number, active: number | null}} That of the last line, which the board can trail. */
  stage = { turn: 0, active: null };
  /** @type {Line[]} As far as it is shown. */
  log = [];
  /** How many lines of the log came all at once, and so are not news. */
  oldLines = 0;
  /** @type {Line | null} The latest that has dice, if it came at a pace. */
  roll = null;
  /** About how many seconds a line gets, unless this browser has a pace of its own. */
  hostsPace = 1;

  /** @type {Beat[]} */
  #beats = [];
  /** @type {Update | null} */
  #latest = null;
  #timer = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @returns {boolean} Whether the screen is behind the game. */
  get isBehind() {
    return this.#beats.length > 0;
  }

  /**
   * @param {Update} update
   * @returns {void}
   */
  add(update) {
    const previous = this.#latest;
    this.#latest = update;
    if (previous && update.start === previous.start + previous.lines.length) {
      this.#beats.push(...beatsOf(update, previous));
      if (!this.#timer) this.#play();
    } else {
      this.skip();
      this.#show({ update, dwell: 0 });
      this.log = [...this.log.slice(0, update.start), ...update.lines];
      this.oldLines = this.log.length;
    }
    this.changed();
  }

  /** @returns {void} Catches up with the game. */
  skip() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (const beat of this.#beats.splice(0)) this.#show(beat);
    this.roll = null;
    this.changed();
  }

  /** @returns {void} Makes the next update show at once. */
  forget() {
    this.skip();
    this.#latest = null;
  }

  /** @returns {void} */
  #play() {
    this.#timer = 0;
    const pace = document.hidden ? 0 : (PACES[settings.get("pace")] ?? this.hostsPace);
    for (let beat = this.#beats.shift(); beat; beat = this.#beats.shift()) {
      this.#show(beat);
      if (beat.dwell * pace > 0) {
        if (beat.line && hasDice(beat.line)) this.roll = beat.line;
        this.#timer = setTimeout(() => this.#play(), beat.dwell * pace);
        break;
      }
    }
    this.changed();
  }

  /**
   * @param {Beat} beat
   * @returns {void}
   */
  #show({ line, update, stage }) {
    this.stage = update ?? stage ?? this.stage;
    if (line) this.log.push(line);
    this.update = update ?? this.update;
  }
}
