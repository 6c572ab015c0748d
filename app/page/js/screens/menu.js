// The bar at the top of a screen.
import { h, icon } from "../core/dom.js";
import { helpLink } from "../core/help.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";

const LABELS = { "/desk": "deskNav", "/night": "clubNav" };

// `sections` gives each section's icon. The owner also gets the way home, from every screen.
export function header(sections, current) {
  const { pathname } = location;
  const labels = t(LABELS[pathname] ?? "nav");
  const isHome = pathname === "/home";
  const link = (href, picture, label, isCurrent) =>
    h("a", { href, "aria-current": isCurrent ? "page" : null }, icon(picture), label);
  const links = [
    ...Object.entries(sections).map(([section, picture]) =>
      link(`${isHome ? "/" : ""}#/${section}`, picture, labels[section], section === current),
    ),
    ...(table.isOrganiser ? [link("/home", "home", t("club"), isHome)] : []),
  ];
  return [
    h(
      "a",
      {
        class: links.length ? "brand short" : "brand",
        href: pathname === "/" ? "#/" : "/",
        "aria-label": `Tranque: ${t("score")}`,
      },
      h("img", { src: "/page/icon.svg", alt: "" }),
      h("span", {}, "Tranque"),
      h("small", {}, t("score")),
    ),
    h("nav", {}, links, helpLink("help")),
  ];
}
