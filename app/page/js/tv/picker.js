// Choose the overlay's parts and delay, and get its address for OBS.
import { call, get, reporting, tableNumber } from "../core/api.js";
import { button, field, group, h, toast, toggle } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { FOLLOWS_THE_FEATURED } from "../core/table.js";
import { MOST_DELAY, PARTS, readAddress, writeAddress } from "./address.js";

// The owner's choice of the featured table. It holds for every overlay that follows it.
/** @param {Schemas["ChannelView"]} channel */
function featuredField({ room, featured }) {
  const onchange = reporting(() => call("PATCH", "/api/channel", { featured: Number(list.value) || null }));
  const list = h(
    "select",
    { onchange },
    h("option", { value: "" }, t("featuredByItself")),
    room.map(({ table: value }) =>
      h("option", { value, selected: value === featured }, t("tableNumber", value)),
    ),
  );
  return [field(t("featuredMatch"), list), h("p", { class: "soft" }, t("featuredHint"))];
}

// The owner's one tap: the address of the featured match's overlay, already copied.
export const streamButton = () =>
  button(
    t("stream"),
    reporting(async () => {
      const [channel, { watch }] = await Promise.all([get("/api/channel"), get("/api/channel/links")]);
      // OBS would refuse the certificate of the owner's https address.
      const site = location.protocol === "https:" ? new URL(watch.url).origin : "";
      pickOverlay({ featured: true, choice: featuredField(channel), site }).copy();
    }),
    { icon: "lens" },
  );

export function pickOverlay({ featured = FOLLOWS_THE_FEATURED, choice = null, site = "" } = {}) {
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
    preview.href =
      site +
      writeAddress({ parts, delay: Number(delay.value) }, featured ? "featured" : tableNumber, language);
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
      field(t("overlayAddress"), address),
      h("p", { class: "soft" }, t("obsSteps")),
      choice,
      group(t("whatShows"), h("div", { class: "choices" }, toggles)),
      field(t("delaySeconds", MOST_DELAY), delay),
    ],
    h("div", { class: "row even" }, preview, button(t("copyAddress"), copy, { look: "primary" })),
  );
  return { copy };
}
