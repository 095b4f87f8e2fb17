// State that lives outside components, and redraws those that watch it.

import { useLayoutEffect, useReducer } from "../vendor/hooks.js";

export class Store {
  /** @type {Set<() => void>} */
  #watchers = new Set();

  /**
   * @param {() => void} watcher
   * @returns {() => void} A function that stops the watching.
   */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** @returns {void} */
  changed() {
    for (const watcher of this.#watchers) watcher();
  }
}

/**
 * @template {Store} T
 * @param {T} store
 * @returns {T}
 */
export function useStore(store) {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useLayoutEffect(() => store.watch(() => redraw(undefined)), [store]);
  return store;
}
