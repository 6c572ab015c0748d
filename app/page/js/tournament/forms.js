import { ApiError } from "../core/api.js";
import { button, h, redraw, warning } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";

let opened = 0;

// A sheet that stays open, with what was typed, until `submit` has been accepted.
// An action that gives `false` was called off, and leaves it open too.
export function openForm(title, fields, label, submit, ...otherActions) {
  const sheet = openSheet(title);
  const problem = h("div", { role: "alert" });
  const trying = (action) => async (event) => {
    event.preventDefault();
    try {
      redraw(problem);
      if ((await action()) !== false) sheet.close();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      redraw(problem, warning(error.message));
    }
  };
  const id = `form-${++opened}`;
  const form = h("form", { id, class: "stack", onsubmit: trying(submit) }, fields);
  const others = otherActions.filter(Boolean).map(([name, action]) => button(name, trying(action)));
  sheet.show([form, others], [problem, button(label, null, { look: "primary", type: "submit", form: id })]);
}

export const select = (options, chosen) =>
  h(
    "select",
    {},
    options.map(([value, name]) => h("option", { value: String(value), selected: value === chosen }, name)),
  );
