// Links and their tokens. A token leaves the address bar at once, and is kept for the next visit.

import { recall, remember } from "./storage.js";

const MOST_TOKENS = 8;
/** @type {("sessionStorage" | "localStorage")[]} A tab's own come first, so it keeps its seat. */
const STORES = ["sessionStorage", "localStorage"];

/** @typedef {{table: string, watch: string}} Link With no `table`, it is the lobby's. */

/**
 * @param {string} table
 * @returns {string[]} Newest first.
 */
export function tokensFor(table) {
  const kept = STORES.flatMap((where) => recall(`tokens:${table}`, where).split(" "));
  return [...new Set(kept)].filter(Boolean).slice(0, MOST_TOKENS);
}

/**
 * @param {string} table
 * @param {string} token
 * @returns {void}
 */
export function keepToken(table, token) {
  const tokens = [token, ...tokensFor(table)].join(" ");
  for (const where of STORES) remember(`tokens:${table}`, tokens, where);
}

/** @returns {Link} */
export function followLink() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  /** @type {(name: string) => string} */
  const field = (name) => fragment.get(name)?.match(/^[\w-]{1,200}$/)?.[0] ?? "";
  const table = field("t");
  if (field("k")) {
    keepToken(table, field("k"));
    history.replaceState(null, "", table ? `#t=${table}` : location.pathname);
  }
  return { table, watch: field("w") };
}

/**
 * @param {{table: string, token: string}} entry
 * @returns {void}
 */
export function goToTable({ table, token }) {
  keepToken(table, token);
  location.hash = `t=${table}`;
}

/** @returns {void} */
export function goToLobby() {
  location.hash = "";
}
