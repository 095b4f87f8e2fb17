// What a player keeps covered, such as their role. It shows only while they hold it down.

import { contentsOf, isCovered } from "../board/contents.js";
import { sharedPanel } from "../board/panels.js";
import { text } from "../board/text.js";
import { div, p, span } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { icon } from "../widgets/icons.js";

const SHOWN_LINES = 4;

/** @returns {Child} A screen reader cannot hold a button, so its click turns it on and off. */
export function SecretButton() {
  const session = useSession();
  const { covered, hands } = contentsOf(session.shown.update);
  const heldAt = useRef(Number.NEGATIVE_INFINITY);
  useEffect(() => {
    const cover = () => session.peek(false);
    addEventListener("blur", cover);
    return () => removeEventListener("blur", cover);
  }, []);
  // A status can name a role too. Where there is a hand, it mostly repeats the table.
  if (!covered.length && (hands.length || !session.shown.update?.status.length)) return null;

  /** @type {(isDown: boolean) => (event: Event) => void} */
  const hold = (isDown) => (event) => {
    if (event instanceof KeyboardEvent) {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
    }
    heldAt.current = event.timeStamp;
    session.peek(isDown);
  };
  return h(
    "button",
    {
      type: "button",
      class: "button small secret",
      "aria-pressed": session.isPeeking,
      onPointerDown: hold(true),
      onKeyDown: hold(true),
      onPointerUp: hold(false),
      onKeyUp: hold(false),
      onPointerCancel: hold(false),
      onPointerLeave: () => session.isPeeking && session.peek(false),
      onBlur: () => session.peek(false),
      onContextMenu: (/** @type {Event} */ event) => event.preventDefault(),
      onClick: (/** @type {Event} */ event) =>
        event.timeStamp - heldAt.current > 100 && session.peek(!session.isPeeking),
    },
    icon("eye"),
    span("", covered.length ? t("Hold for your secret") : t("Hold for your status")),
  );
}

/** @returns {Child} Until it is held, nothing of it is in the page. */
export function Secret() {
  const { shown, isPeeking } = useSession();
  const { update, log } = shown;
  const lines = isPeeking ? log.filter((line) => line.turn > 0 && isCovered(line, update)) : [];
  return h(
    "div",
    { class: "peek", role: "status" },
    isPeeking &&
      div(
        "peek-body",
        p("status", text(update?.status ?? [], false)),
        contentsOf(update).covered.map(sharedPanel),
        lines.slice(-SHOWN_LINES).map((line) => p("detail", text(line.text, false))),
      ),
  );
}
