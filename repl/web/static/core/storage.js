// The browser's storage, which can be switched off or full.

/** @type {Map<string, string>} */
const fallback = new Map();

/**
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} where
 * @returns {string}
 */
export function recall(key, where = "localStorage") {
  try {
    return fallback.get(where + key) ?? window[where].getItem(`cardwright:${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @param {"localStorage" | "sessionStorage"} where
 * @returns {void}
 */
export function remember(key, value, where = "localStorage") {
  try {
    window[where].setItem(`cardwright:${key}`, value);
  } catch {
    fallback.set(where + key, value);
  }
}
