// Files that the page makes itself, to keep or to send.
import { h } from "./dom.js";
import { language } from "./language.js";

const KEPT_MS = 60000; // Safari reads the file only once its prompt is answered

export function saveFile(name, blob) {
  const link = h("a", { href: URL.createObjectURL(blob), download: name, hidden: true });
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(link);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}

// The style sheets as one text.
export const pageCss = () =>
  [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).join("\n");

export const fileName = (...words) =>
  ["tranque", ...words]
    .join("-")
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/\W+/g, "-")
    .toLowerCase();

// One file that needs no server, and has no script: a phone's preview of an attachment runs none.
export function savePage(name, title, ...content) {
  const main = h("main", { class: "page stack" }, h("h1", {}, title), content);
  main.append(h("p", { class: "soft" }, "Tranque"));
  const head = h(
    "head",
    {},
    h("meta", { charset: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("title", {}, title),
    h("style", {}, pageCss()),
  );
  const look = { lang: language, "data-theme": document.documentElement.dataset.theme };
  const page = h("html", look, head, h("body", { class: "saved" }, main));
  saveFile(`${name}.html`, new Blob(["<!doctype html>", page.outerHTML], { type: "text/html" }));
}
