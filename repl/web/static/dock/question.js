// The question that is put to this seat, with a button for each option.

import { text } from "../board/text.js";
import { div, p, span } from "../core/dom.js";
import { useSession } from "../table/session.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { icon } from "../widgets/icons.js";
import { Option } from "./options.js";

/**
 * @param {{question: Question}} props
 * @returns {Child}
 */
export function QuestionBox({ question }) {
  const session = useSession();
  const prompt = useRef(/** @type {HTMLElement | null} */ (null));
  const list = useRef(/** @type {HTMLElement | null} */ (null));

  useLayoutEffect(() => {
    // Focus is not taken from someone who is typing, or reading a sheet or the log.
    const isBusy = document.activeElement?.closest("input, select, dialog, .side, .secret");
    if (!isBusy) prompt.current?.focus({ preventScroll: true });
    /** @type {(event: KeyboardEvent) => void} */
    const onKeyDown = (event) => {
      const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
      const isTyping =
        event.target instanceof Element && event.target.closest("input, select, dialog");
      const option = /^[1-9]$/.test(event.key) && question.options[Number(event.key) - 1];
      if (option && isPlain && !isTyping) session.answer("answer", option.key);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [question.id]);
  useLayoutEffect(() => {
    list.current?.querySelector(".hinted")?.scrollIntoView({ block: "nearest" });
  }, [session.hint]);

  const [hasMore, setMore] = useState(false);
  const checkForMore = () => {
    const box = /** @type {HTMLElement} */ (list.current);
    setMore(box.scrollHeight - box.scrollTop - box.clientHeight > 12);
  };
  useLayoutEffect(checkForMore);

  const options = question.options.map((option, at) => {
    const take = () => session.answer("answer", option.key);
    return h(Option, { option, take, number: at + 1, isOff: !session.canAnswer, key: option.key });
  });
  return h(
    "div",
    { class: "question", "data-question": question.id },
    h("h2", { ref: prompt, id: "prompt", tabIndex: -1 }, text(question.prompt)),
    h(
      "div",
      { class: "answers", ref: list, onScroll: checkForMore },
      question.tips.map((tip) => p("tip", icon("bulb"), span("", text(tip)))),
      div("", h("ul", { class: "options", "aria-labelledby": "prompt" }, options)),
    ),
    hasMore && div("more", icon("down")),
  );
}
