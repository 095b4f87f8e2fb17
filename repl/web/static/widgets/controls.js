// Buttons and form fields.

import { classes, div, span, spoken } from "../core/dom.js";
import { t } from "../core/strings.js";
import { h } from "../vendor/preact.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} ButtonOptions
 * @property {import("./icons.js").IconName} [icon]
 * @property {string} [class] `primary`, `quiet`, `small`, or `bare` for the icon alone.
 * @property {boolean} [disabled]
 * @property {boolean} [repeats] Whether two quick taps both count.
 */

/**
 * @param {string} label
 * @param {(() => unknown) | "submit"} action
 * @param {ButtonOptions} [options]
 * @returns {Child}
 */
export function button(label, action, options = {}) {
  const isBare = options.class?.includes("bare");
  return h(
    "button",
    {
      type: action === "submit" ? action : "button",
      class: classes("button", options.class),
      title: isBare ? label : undefined,
      disabled: options.disabled,
      "data-repeats": options.repeats,
      onClick: action === "submit" ? undefined : () => action(),
    },
    options.icon && icon(options.icon),
    isBare ? spoken(label) : span("button-label", label),
  );
}

/**
 * @param {string} name Its class.
 * @param {() => unknown} submit
 * @param {...Child} children
 * @returns {Child}
 */
export function form(name, submit, ...children) {
  /** @type {(event: Event) => void} */
  const onSubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: name, onSubmit }, ...children);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} change
 * @param {{most: number, isBare?: boolean}} options A bare one has its label as a placeholder.
 * @returns {Child}
 */
export function textField(label, value, change, { most, isBare }) {
  const input = h("input", {
    type: "text",
    value,
    maxLength: most,
    autocomplete: "off",
    placeholder: isBare ? label : undefined,
    onInput: (event) => change(/** @type {HTMLInputElement} */ (event.target).value),
  });
  return h("label", { class: "field" }, isBare ? spoken(label) : span("caption", label), input);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {[value: string, label: string][]} choices
 * @param {(value: string) => unknown} change
 * @returns {Child}
 */
export function selectField(label, value, choices, change) {
  /** @type {(event: Event) => unknown} */
  const onChange = (event) => change(/** @type {HTMLSelectElement} */ (event.target).value);
  const options = choices.map(([key, words]) => h("option", { value: key }, words));
  const select = h("select", { value, onChange, "aria-label": label }, options);
  return h("label", { class: "field" }, span("caption", label), select);
}

/**
 * @param {string} label
 * @param {string} detail
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @returns {Child}
 */
export function checkField(label, detail, checked, change) {
  const input = h("input", { type: "checkbox", checked, onChange: () => change(!checked) });
  const words = span("", span("name", label), detail && span("detail", detail));
  return h("label", { class: "check" }, input, words);
}

/**
 * @param {string} label
 * @param {number} value
 * @param {[least: number, most: number]} range
 * @param {(value: number) => void} change
 * @returns {Child}
 */
export function stepper(label, value, [least, most], change) {
  const style = { class: "bare", repeats: true };
  const controls = div(
    "stepper",
    button(t("Fewer"), () => change(value - 1), {
      ...style,
      icon: "minus",
      disabled: value <= least,
    }),
    h("output", null, value),
    button(t("More"), () => change(value + 1), { ...style, icon: "plus", disabled: value >= most }),
  );
  return h(
    "div",
    { class: "field", role: "group", "aria-label": label },
    span("caption", label),
    controls,
  );
}

/**
 * @param {{lang: string, languages: LanguageName[]}} state
 * @param {(code: string) => unknown} change
 * @returns {Child}
 */
export function languageField({ lang, languages }, change) {
  /** @type {[string, string][]} */
  const choices = languages.map((one) => [one.code, one.name]);
  return languages.length > 1 && selectField(t("Language"), lang, choices, change);
}
