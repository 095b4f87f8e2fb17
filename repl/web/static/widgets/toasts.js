// Short notices that go away by themselves.

import { classes } from "../core/dom.js";
import { Store, useStore } from "../core/store.js";
import { h } from "../vendor/preact.js";
import { icon } from "./icons.js";

const store = new Store();
/** @type {{text: string, isError: boolean}[]} */
let shown = [];

/**
 * @param {string} text
 * @param {boolean} [isError]
 * @returns {void}
 */
export function toast(text, isError = false) {
  const notice = { text, isError };
  shown = [...shown.filter((one) => one.text !== text).slice(-2), notice];
  store.changed();
  const remove = () => {
    shown = shown.filter((one) => one !== notice);
    store.changed();
  };
  setTimeout(remove, Math.min(3_000 + 40 * text.length, 15_000));
}

/**
 * Tells of a refused request. A stale one changed nothing, and needs no word.
 * @param {import("../core/socket.js").Failure} failure
 * @returns {null}
 */
export function report(failure) {
  if (failure.code !== "stale") toast(failure.message, true);
  return null;
}

/** @returns {Child} */
export function Toasts() {
  useStore(store);
  const notices = shown.map(({ text, isError }) =>
    h(
      "p",
      { class: classes("toast", isError && "bad"), key: text },
      isError && icon("warning"),
      text,
    ),
  );
  return h("div", { class: "toasts", role: "status" }, notices);
}
