// On plain http: what to tap at the browser's warning, drawn before it appears.
import { button, h, redraw, svg } from "../core/dom.js";
import { t } from "../core/language.js";

const SIGNS = {
  android: "M20 3L38 35H2zM20 15v10M20 29v1",
  ios: "M9 18h22v17H9zM13 18v-5a7 7 0 0 1 14 0v5M4 5l32 32",
};

// Macintosh is included, as an iPad's browser gives that name.
export const isApple = () => /iPhone|iPad|Macintosh/.test(navigator.userAgent);

// A browser's screen, with the words to tap marked. `other` is the button that leads away.
function picture(system, { title, tap, other }, step) {
  return h(
    "li",
    {},
    h("h2", {}, `${step + 1}. ${t("tapThis", tap)}`),
    h(
      "div",
      { class: `browser ${system}`, "aria-hidden": true },
      svg("svg", { viewBox: "0 0 40 40" }, svg("path", { d: SIGNS[system] })),
      h("b", {}, title),
      h("i"),
      h("i"),
      other && h("span", { class: "other" }, other),
      h("mark", {}, tap),
    ),
  );
}

export function warningGuide(secureUrl) {
  const page = h("div", { class: "guide stack" });
  const draw = (system) => {
    const choice = (name, label) => button(label, () => draw(name), { "aria-pressed": name === system });
    const steps = Object.values(t("warningSteps")[system]);
    const worded = (step) => ({ ...step, tap: step.tap.replace("HOST", new URL(secureUrl).hostname) });
    redraw(
      page,
      h("h1", {}, t("warningAhead")),
      h("p", {}, t("whyAWarning")),
      h("div", { class: "choices" }, choice("android", "Android"), choice("ios", "iPhone")),
      h(
        "ol",
        {},
        steps.map((step, index) => picture(system, worded(step), index)),
      ),
      h("p", {}, t("thenAllow")),
      h("div", { class: "go-on" }, h("a", { class: "button primary", href: secureUrl }, t("openTheCamera"))),
    );
  };
  draw(isApple() ? "ios" : "android");
  return page;
}
