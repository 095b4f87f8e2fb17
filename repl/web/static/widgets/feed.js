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
  const isAtEnd = useRef(true);
  const follow = () => isAtEnd.current && ref.current?.scrollTo(0, ref.current.scrollHeight);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    observer.observe(/** @type {HTMLElement} */ (ref.current));
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => void follow());
  const lastTop = useRef(0);
  const onScroll = () => {
    const { scrollHeight, scrollTop, clientHeight } = /** @type {HTMLElement} */ (ref.current);
    const isNear = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
    // The end can move away by itself, so only scrolling up leaves it.
    if (isNear || scrollTop < lastTop.current) isAtEnd.current = isNear;
    lastTop.current = scrollTop;
  };
  return h("section", { ref, class: "feed", tabIndex: 0, "aria-label": label, onScroll }, children);
}
