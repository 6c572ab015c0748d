// Help. It opens over the page, and from memory, as a phone that has lost the server could not come back.
import { h, icon, toast } from "./dom.js";
import { language, t } from "./language.js";
import { openSheet } from "./sheet.js";
import { table } from "./table.js";

const ADDRESS = `/help?lang=${language}`;
const CHAPTERS = { "/home": "bar", "/night": "bar", "/desk": "tournament", "/where": "tournament" };

let kept;

// Resolves with the guide's HTML, or with nothing if the server has never answered.
function guide() {
  kept ??= fetch(ADDRESS)
    .then((answer) => (answer.ok ? answer.text() : Promise.reject(answer.status)))
    .catch(() => (kept = null));
  return kept;
}

async function openHelp(chapter) {
  const html = await guide();
  if (!html) return toast(t("unreachable"));
  if (document.querySelector("dialog .guide")) return;
  const page = new DOMParser().parseFromString(html, "text/html").querySelector(".guide");
  const show = (id) => {
    const target = page.querySelector(`[id="${id}"]`);
    const shown = target.closest("section");
    for (const section of page.querySelectorAll("section")) section.hidden = section !== shown;
    page.querySelector("nav [aria-current]")?.removeAttribute("aria-current");
    page.querySelector(`nav [href="#${shown.id}"]`).setAttribute("aria-current", "true");
    (target === shown ? page : target).scrollIntoView();
  };
  // The address's hash is the screen's, so these links must leave it alone.
  for (const link of page.querySelectorAll('a[href^="#"]'))
    link.addEventListener("click", (event) => {
      event.preventDefault();
      show(link.getAttribute("href").slice(1));
    });
  for (const picture of page.querySelectorAll("img")) picture.onerror = () => picture.remove();
  openSheet(t("help"), { wide: true }).show(page);
  show(chapter ?? (table.online ? (CHAPTERS[location.pathname] ?? "home") : "connection"));
}

// Drawing the link fetches the guide, while the server is still there.
/**
 * @param {string} look
 * @param {string} [chapter]
 */
export function helpLink(look, chapter) {
  if (table.online) guide();
  const onclick = (event) => {
    event.preventDefault();
    openHelp(chapter);
  };
  return h("a", { class: look, href: ADDRESS, onclick }, icon("help"), t("help"));
}
