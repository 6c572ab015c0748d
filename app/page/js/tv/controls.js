// The screen's few buttons, which show only for a moment after a pointer, a key or a touch.
import { speechSwitch } from "../camera/speech.js";
import { here } from "../core/api.js";
import { button, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { pickOverlay } from "./picker.js";

const AWAKE_MS = 6000;
let timer;

function wake() {
  const { classList } = document.documentElement;
  classList.add("awake");
  clearTimeout(timer);
  timer = setTimeout(() => classList.remove("awake"), AWAKE_MS);
}

// A touch shows the buttons only at its click, so that it cannot also press one that appears under it.
addEventListener("pointermove", (event) => event.pointerType !== "touch" && wake());
addEventListener("keydown", wake);
addEventListener("click", wake);

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

const fullScreenButton = () =>
  document.fullscreenEnabled &&
  button(t("fullScreen"), toggleFullScreen, {
    icon: "screen",
    "aria-pressed": Boolean(document.fullscreenElement),
  });

export const overlayControls = () =>
  h(
    "div",
    { class: "controls" },
    button(t("chooseParts"), () => pickOverlay(), { icon: "settings" }),
  );

export const tvControls = () =>
  h(
    "div",
    { class: "controls" },
    h("a", { class: "button", href: here(table.hasKey ? "/" : "/#/join") }, t("keepScore")),
    table.tables?.length > 1 && h("a", { class: "button", href: `/tv?table=${nextTable()}` }, t("nextTable")),
    speechSwitch(),
    button(t("forStreaming"), () => pickOverlay(), { icon: "lens" }),
    fullScreenButton(),
  );

export const channelControls = () =>
  h(
    "div",
    { class: "controls" },
    table.isOrganiser && h("a", { class: "button", href: "/home" }, t("club")),
    speechSwitch(),
    button(t("forStreaming"), () => pickOverlay({ featured: true }), { icon: "lens" }),
    fullScreenButton(),
  );

const nextTable = () => table.tables.find((number) => number > table.table) ?? table.tables[0];
