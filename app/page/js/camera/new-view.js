// The camera has another view, and holds its results until somebody says that the seats are right.
import { ApiError, get, post, reporting } from "../core/api.js";
import { button, h, redraw, shield } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { aimMarks, loadPicture } from "./aim.js";

const REFRESH_MS = 2000;

// One picture for all redraws of the card, or it would flicker at each move.
const marks = h("div");
const picture = h("div", { class: "aim", hidden: true }, marks);
let refreshing = false;

export const confirmSeats = () => {
  shield();
  return post("/api/camera/seats/confirm");
};

async function refresh() {
  refreshing = true;
  try {
    const camera = await get("/api/camera");
    if (camera.sight) {
      await loadPicture(picture);
      redraw(marks, aimMarks(table.match, { ...camera, sight: { ...camera.sight, advice: [] } }));
    }
    picture.hidden = !camera.sight;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
  setTimeout(() => {
    refreshing = false;
    if (picture.isConnected) refresh();
    else picture.hidden = true;
  }, REFRESH_MS);
}

// The card that asks about the seats. It has no picture for a tournament table's code, which may not see it.
export function newViewCard() {
  if (!table.camera.seats_to_confirm) return null;
  if (table.runsTable && !refreshing) refresh();
  return h(
    "section",
    { class: "card seen asks new-view", "aria-label": t("camera") },
    h("h2", {}, t("areSeatsRight")),
    h("p", {}, t("newView"), !table.runsTable && ` ${t("seatsOnCameraPhone")}`),
    table.runsTable && picture,
    h(
      "div",
      { class: "row even" },
      button(t("seatsAreRight"), reporting(confirmSeats), { look: "primary" }),
      table.runsTable && h("a", { class: "button", href: "#/camera" }, t("changeSeats")),
    ),
  );
}
