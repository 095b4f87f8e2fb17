// A link to pass on, with its QR code.

import { div, p } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "./controls.js";
import { toast } from "./toasts.js";

/**
 * @param {{label: string, text: string}} props
 * @returns {Child}
 */
export function Copyable({ label, text }) {
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  const copy = async () => {
    ref.current?.select();
    // A home network's address is plain HTTP, where there is no `navigator.clipboard`.
    const isCopied = await (navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    if (isCopied) toast(t("Copied."));
  };
  const input = h("input", { ref, type: "text", readOnly: true, value: text, "aria-label": label });
  return div("copyable", input, button(t("Copy"), copy, { icon: "copy" }));
}

/**
 * @param {{label: string, link: string, qr?: string, isLocal: boolean}} props
 * @returns {Child}
 */
export function Share({ label, link, qr, isLocal }) {
  return div(
    "share",
    qr && h("img", { class: "qr", src: qr, alt: t("The link as a QR code") }),
    h(Copyable, { label, text: link }),
    isLocal &&
      p("detail", t("It works on this computer only. For phones, serve with --listen 0.0.0.0.")),
  );
}
