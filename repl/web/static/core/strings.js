// The page's own words. Their translations are in repl/lang/, with the terminal's.

/** @type {Map<string, string>} */
let translations = new Map();
let loaded = "en";

/**
 * @param {string} english A literal, so that the tests can find it.
 * @param {Record<string, string | number>} [blanks]
 * @returns {string}
 */
export function t(english, blanks = {}) {
  const wording = translations.get(english) || english;
  return wording.replace(/\{(\w+)\}/g, (blank, name) => String(blanks[name] ?? blank));
}

/**
 * @param {Record<string, string>} more
 * @returns {void}
 */
export function addStrings(more) {
  translations = new Map([...translations, ...Object.entries(more)]);
}

/**
 * If the words cannot be fetched, they stay as they are until the next call.
 * @param {string} code
 * @returns {Promise<void>}
 */
export async function loadStrings(code) {
  document.documentElement.lang = code;
  if (code === loaded) return;
  const strings = await fetchJson(`strings/${encodeURIComponent(code)}.json`);
  if (strings && document.documentElement.lang === code) {
    translations = new Map(Object.entries(strings));
    loaded = code;
  }
}

/**
 * @param {string} url
 * @returns {Promise<any>} Null if it fails.
 */
export async function fetchJson(url) {
  try {
    const response = await fetch(url);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
