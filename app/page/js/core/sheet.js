import { button, h, redraw, shield } from "./dom.js";
import { t } from "./language.js";

let opened = 0;

// A modal panel. `show(body, foot)` fills it, and may be called again to redraw it.
/**
 * @param {string} title
 * @param {{ wide?: boolean, onclose?: Function }} [options]
 */
export function openSheet(title, { wide = false, onclose } = {}) {
  const id = `sheet-${++opened}`;
  const body = h("div", { class: "sheet-body stack", tabindex: 0 });
  const foot = h("div", { class: "sheet-foot", hidden: true });
  const heading = h("h2", { id, tabindex: -1, autofocus: true }, title);
  const dismiss = button("", () => sheet.close(), { look: "quiet", icon: "close", "aria-label": t("close") });
  const head = h("div", { class: "sheet-head" }, heading, dismiss);
  const dialog = h("dialog", { class: wide ? "wide" : null, "aria-labelledby": id }, head, body, foot);
  const screen = location.hash;
  const leave = () => location.hash !== screen && sheet.close();
  const sheet = {
    dialog,
    show(content, actions) {
      redraw(body, content);
      redraw(foot, actions);
      foot.hidden = !foot.children.length;
      return sheet;
    },
    close() {
      if (!dialog.isConnected) return;
      dialog.close();
      dialog.remove();
      removeEventListener("hashchange", leave);
      shield();
      onclose?.();
    },
  };
  dialog.onclose = sheet.close;
  addEventListener("hashchange", leave);
  document.body.append(dialog);
  dialog.showModal();
  return sheet;
}

// Resolves with the chosen option's value, or with undefined if the sheet is dismissed.
/**
 * @param {string} title
 * @param {Props[]} options
 * @param {{ hint?: string, layout?: string }} [look]
 */
export function ask(title, options, { hint, layout = "choices" } = {}) {
  return new Promise((resolve) => {
    const sheet = openSheet(title, { onclose: resolve });
    const choose = (value) => () => {
      resolve(value);
      sheet.close();
    };
    const buttons = options.map(({ label, value, ...props }) => button(label, choose(value), props));
    sheet.show([hint && h("p", {}, hint), h("div", { class: layout }, buttons)]);
  });
}

export const confirmed = (label, hint, look = "primary") =>
  ask(label, [{ label, value: true, look }], { hint, layout: "stack" });
