// Builds elements. Text only ever goes in as text, never as markup.
import { ICONS } from "./icons.js";
import { t } from "./language.js";

const SHIELD_MS = 350;

function filled(element, props, children) {
  for (const [name, value] of Object.entries(props ?? {})) {
    if (name.startsWith("on")) element[name] = value;
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** @type {<Tag extends keyof Elements>(tag: Tag, props?: Props, ...children: any[]) => Elements[Tag]} */
export const h = (tag, props, ...children) => filled(document.createElement(tag), props, children);

export const svg = (tag, props, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

/** @type {(label: any, onclick: Function, props?: Props) => HTMLButtonElement} */
export function button(label, onclick, { look = "", icon: name, ...props } = {}) {
  return h(
    "button",
    { type: "button", class: `button ${look}`, onclick, ...props },
    name && icon(name),
    label,
  );
}

// A button that is on or off, drawn as a switch.
export const toggle = (label, isOn, onclick) =>
  button(label, onclick, { look: "switch", "aria-pressed": Boolean(isOn) });

// Folds away what few people need. Nothing, if it would be empty.
export const advanced = (...children) =>
  present(children).length > 0 &&
  h("details", { class: "advanced" }, h("summary", {}, t("advanced")), h("div", { class: "menu" }, children));

export const field = (label, control) => h("label", { class: "field" }, label, control);

export const group = (legend, ...children) => h("fieldset", {}, h("legend", {}, legend), children);

export const warning = (text, ...rest) =>
  h("div", { class: "notice" }, h("p", {}, icon("warning"), h("span", {}, text)), rest);

// Replaces the content, and keeps the keyboard's place if the same control is drawn again.
export function redraw(parent, ...children) {
  const controls = () => [...parent.querySelectorAll("button, input, select, a, summary")];
  const mark = (control) => control.dataset.key ?? control.getAttribute("aria-label") ?? control.textContent;
  const before = controls();
  const index = before.indexOf(document.activeElement);
  parent.replaceChildren(...present(children));
  if (index < 0) return;
  const after = controls();
  const same = [after[index], ...after].find((control) => control && mark(control) === mark(before[index]));
  (same ?? after[index] ?? after.at(-1))?.focus({ preventScroll: true });
}

let shieldTimer;

// Ignores taps for a moment, so that a double tap acts once.
export function shield() {
  const { classList } = document.documentElement;
  classList.add("shielded");
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => classList.remove("shielded"), SHIELD_MS);
}

export function announce(text) {
  document.getElementById("spoken").textContent = text;
}

export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = h("div", { class: "toast", role: "status" }, text);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.getElementById("notices")).append(note);
  setTimeout(() => note.remove(), 2500 + 30 * text.length);
}

// Resolves only if a file is chosen. The input has to be in the page for Safari to report it.
export function chooseFile(props) {
  document.getElementById("chooser")?.remove();
  return new Promise((resolve) => {
    const onchange = () => input.files[0] && resolve(input.files[0]);
    const input = h("input", { id: "chooser", type: "file", hidden: true, onchange, ...props });
    ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(input);
    input.click();
  });
}
