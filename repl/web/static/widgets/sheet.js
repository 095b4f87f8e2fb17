// A modal dialog, which on a phone rises from the bottom.

import { classes, div } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "./controls.js";
import { Toasts } from "./toasts.js";

/**
 * @param {{title: string, close: () => void, class?: string, children?: Child}} props
 * @returns {Child}
 */
export function Sheet({ title, close, class: name, children }) {
  const ref = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return h(
    "dialog",
    {
      ref,
      class: classes("sheet", name),
      "aria-label": title,
      onClose: () => ref.current?.isConnected && close(),
      onClick: (/** @type {Event} */ event) => event.target === ref.current && close(),
    },
    div(
      "sheet-head",
      h("h2", { tabIndex: -1, autofocus: true }, title),
      button(t("Close"), close, { icon: "close", class: "bare quiet" }),
    ),
    div("sheet-body", children),
    // The page's own are behind the dialog, and out of a screen reader's reach.
    h(Toasts, null),
  );
}
