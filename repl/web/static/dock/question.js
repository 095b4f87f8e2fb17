// The question that is put to this seat, with a button for each option.

import { plain } from "../board/contents.js";
import { text } from "../board/text.js";
import { div, p, ul } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "../widgets/controls.js";
import { icon } from "../widgets/icons.js";
import { toast } from "../widgets/toasts.js";
import { Option } from "./options.js";

const FEW_OPTIONS = 4;

/**
 * Where options are themselves numbers, a key takes the option that it spells.
 * @param {Choice[]} options
 * @returns {(string | undefined)[]} The key for each.
 */
function shortcuts(options) {
  const labels = options.map(({ label }) => plain(label));
  const areNumbers = labels.some((label) => /^\d+$/.test(label));
  return labels.map((label, at) => (areNumbers ? label : String(at + 1)).match(/^\d$/)?.[0]);
}

/**
 * @param {{question: Question}} props
 * @returns {Child}
 */
export function QuestionBox({ question }) {
  const session = useSession();
  const keys = shortcuts(question.options);
  const prompt = useRef(/** @type {HTMLElement | null} */ (null));
  const list = useRef(/** @type {HTMLElement | null} */ (null));

  useLayoutEffect(() => {
    // Focus is not taken from someone who is typing, or reading a sheet or the log.
    const isBusy = document.activeElement?.closest("input, select, dialog, .feed, .secret");
    if (isBusy) toast(t("Your move"));
    else prompt.current?.focus({ preventScroll: true });
    /** @type {(event: KeyboardEvent) => void} */
    const onKeyDown = (event) => {
      const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
      const isTyping =
        event.target instanceof Element && event.target.closest("input, select, dialog");
      const option = question.options[keys.indexOf(event.key)];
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

  const [tipsRead, setTipsRead] = useState(0);
  const tip = question.tips[tipsRead];
  const nextTip = () => {
    setTipsRead(tipsRead + 1);
    if (tipsRead + 1 === question.tips.length) prompt.current?.focus();
  };

  const options = question.options.map((option, at) => {
    const take = () => session.answer("answer", option.key);
    return h(Option, {
      option,
      take,
      shortcut: keys[at],
      isOff: !session.canAnswer,
      key: option.key,
    });
  });
  // The way to decline is on no card, so it stays in sight below a long list.
  const isPinned = options.length > FEW_OPTIONS && question.options.at(-1)?.kind !== "pick";
  const pinned = isPinned && ul("options pinned", options.pop());
  return h(
    "div",
    { class: "question", "data-question": question.id },
    h("h2", { ref: prompt, id: "prompt", tabIndex: -1 }, text(question.prompt)),
    tip &&
      div(
        "tip guide",
        icon("bulb"),
        p("grow", text(tip)),
        button(t("Got it"), nextTip, { class: "small" }),
      ),
    h(
      "div",
      { class: "answers", ref: list, onScroll: checkForMore },
      h("ul", { class: "options", "aria-labelledby": "prompt" }, options),
    ),
    hasMore && div("more", icon("down")),
    pinned,
  );
}
