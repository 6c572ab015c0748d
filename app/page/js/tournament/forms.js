import { ApiError } from "../core/api.js";
import { button, h, redraw, warning } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";

// A sheet that stays open, with what was typed, until `submit` has been accepted.
export function openForm(title, fields, label, submit, ...otherActions) {
  const sheet = openSheet(title);
  const problem = h("div", { role: "alert" });
  const trying = (action) => async (event) => {
    event.preventDefault();
    try {
      await action();
      sheet.close();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      redraw(problem, warning(error.message));
    }
  };
  const form = h("form", { class: "stack", onsubmit: trying(submit) }, fields, h("button", { hidden: true }));
  const others = otherActions.filter(Boolean).map(([name, action]) => button(name, trying(action)));
  sheet.show([form, others], [problem, button(label, () => form.requestSubmit(), { look: "primary" })]);
}

export const select = (options, chosen) =>
  h(
    "select",
    {},
    options.map(([value, name]) => h("option", { value: String(value), selected: value === chosen }, name)),
  );
