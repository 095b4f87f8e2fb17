// A list that grows at its end, and follows the end unless the reader has scrolled back.

import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

const NEAR_THE_END = 40;

/**
 * @param {{label: string, children?: Child}} props
 * @returns {Child}
 */
export function Feed({ label, children }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const box = ref.current;
  const isAtEnd = !box || box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END;
  useLayoutEffect(() => {
    // A sheet has no size until it has opened, which is just after this.
    if (isAtEnd) queueMicrotask(() => ref.current?.scrollTo(0, ref.current.scrollHeight));
  });
  return h("section", { ref, class: "feed", tabIndex: 0, "aria-label": label }, children);
}
