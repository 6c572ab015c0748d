// Choose the overlay's parts and delay, and get its address for OBS.
import { tableNumber } from "../core/api.js";
import { button, field, group, h, toast, toggle } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { MOST_DELAY, PARTS, readAddress, writeAddress } from "./address.js";

export function pickOverlay() {
  const start = readAddress(location.search);
  const change = ({ currentTarget: one }) => {
    const pressed = toggles.filter(isPressed);
    if (pressed.length === 1 && pressed[0] === one) return;
    one.setAttribute("aria-pressed", !isPressed(one));
    showAddress();
  };
  const isPressed = (one) => one.getAttribute("aria-pressed") === "true";
  const toggles = PARTS.map((part) => toggle(t("overlayParts")[part], start.parts.includes(part), change));
  const limits = { type: "number", min: 0, max: MOST_DELAY, step: "any", inputmode: "decimal" };
  const delay = h("input", { ...limits, value: start.delay, oninput: showAddress });
  const address = h("input", { readonly: true, onfocus: () => address.select() });
  const preview = h("a", { class: "button" }, t("seeOverlay"));

  function showAddress() {
    if (delay.validity.rangeOverflow) delay.value = String(MOST_DELAY);
    const parts = PARTS.filter((_, index) => isPressed(toggles[index]));
    preview.href = writeAddress({ parts, delay: Number(delay.value) }, tableNumber, language);
    address.value = preview.href;
  }

  // Copies the old way, as `navigator.clipboard` does not exist on plain http.
  function copy() {
    address.select();
    if (document.execCommand("copy")) toast(t("addressCopied"));
  }

  showAddress();
  openSheet(t("forStreaming")).show(
    [
      group(t("whatShows"), h("div", { class: "choices" }, toggles)),
      field(t("delaySeconds", MOST_DELAY), delay),
      field(t("overlayAddress"), address),
      h("p", { class: "soft" }, t("obsSteps")),
    ],
    h("div", { class: "row even" }, preview, button(t("copyAddress"), copy, { look: "primary" })),
  );
}
