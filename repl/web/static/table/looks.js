// How the game's things look: the server's catalogue, and the addresses of its pictures.

import { addStrings, fetchJson } from "../core/strings.js";

export class Looks {
  #url = "";
  /** @type {Map<string, Look>} */
  #things = new Map();

  /** @returns {boolean} */
  get isLoaded() {
    return this.#things.size > 0;
  }

  /**
   * @param {string} url
   * @returns {Promise<void>}
   */
  async load(url) {
    if (url === this.#url && this.isLoaded) return;
    this.#url = url;
    const catalogue = await fetchJson(url);
    if (catalogue && url === this.#url) {
      this.#things = new Map(Object.entries(catalogue.things));
      addStrings(catalogue.strings ?? {});
    }
  }

  /**
   * @param {string} name As declared.
   * @returns {Look | undefined}
   */
  of(name) {
    return this.#things.get(name);
  }

  /**
   * @param {"front" | "small" | "back" | "scene" | "portrait" | "symbol"} side
   * @param {string} name As declared. With none, the back is the game's usual one.
   * @returns {string}
   */
  picture(side, name) {
    return new URL(
      `picture.svg?${new URLSearchParams({ side, name })}`,
      new URL(this.#url, location.href),
    ).href;
  }
}
