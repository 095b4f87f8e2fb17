// What a person has chosen for this browser.

import { recall, remember } from "./storage.js";
import { Store } from "./store.js";

/** @typedef {"name" | "lang" | "theme" | "pace"} Setting */

class Settings extends Store {
  /**
   * @param {Setting} name
   * @returns {string} Empty if it was never chosen.
   */
  get(name) {
    return recall(name);
  }

  /**
   * @param {Setting} name
   * @param {string} value
   * @returns {void}
   */
  set(name, value) {
    remember(name, value);
    this.changed();
  }
}

export const settings = new Settings();
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @returns {void} */
export function applyTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const theme = settings.get("theme") || (dark.matches ? "dark" : "light");
    document.documentElement.dataset.theme = theme;
  };
  dark.addEventListener("change", apply);
  settings.watch(apply);
  apply();
}
