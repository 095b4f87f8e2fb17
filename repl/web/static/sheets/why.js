// Why something happened, and why something cannot be done.

import { p, span, ul } from "../core/dom.js";
import { t } from "../core/strings.js";
import { useSession } from "../table/session.js";
import { h } from "../vendor/preact.js";
import { useReply } from "../widgets/reply.js";

/** @typedef {import("../table/session.js").OpenSheet} OpenSheet */

/**
 * @param {{type: "why" | "why_not", fields: object, otherwise: string}} props
 * @returns {Child}
 */
function Reasons({ type, fields, otherwise }) {
  const { reply, notice } = useReply(useSession().socket, type, fields);
  if (!reply) return notice;
  const items = reply.reasons.map(({ depth, text, place }) =>
    h(
      "li",
      { class: depth ? "nested" : "name", style: { "--depth": Math.min(depth, 6) } },
      text,
      place && span("place-in-rules", ` ${place}`),
    ),
  );
  return items.length ? ul("reasons", items) : p("", otherwise);
}

/**
 * @param {{about?: string, line?: number}} fields
 * @returns {OpenSheet}
 */
export function whySheet(fields) {
  const otherwise = t("There is nothing more to say about that.");
  return { title: t("Why?"), draw: () => h(Reasons, { type: "why", fields, otherwise }) };
}

/**
 * @param {string} [about]
 * @returns {OpenSheet}
 */
export function whyNotSheet(about) {
  const otherwise = t("Nothing is blocked.");
  return {
    title: t("Why not?"),
    draw: () => h(Reasons, { type: "why_not", fields: { about }, otherwise }),
  };
}
