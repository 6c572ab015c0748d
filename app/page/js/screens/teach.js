// Lay the whole set face up, take one to three photos, done.
import { ApiError, call, get, post, reporting } from "../core/api.js";
import { button, chooseFile, field, h, redraw, toast, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { table } from "../core/table.js";
import { shrunk } from "../photo/upload.js";

const MOST_PHOTOS = 3;

function outcome({ kept, tested, before, after, missing }) {
  if (kept) return t("learned", tested, before.sure, after.sure);
  if (missing.length)
    return t(
      "setLacks",
      missing.map((tile) => tile.join("-")),
    );
  return t(before.right === tested ? "nothingToLearn" : "didNotHelp");
}

function openLesson(onDone) {
  const sheet = openSheet(t("teach"));
  const sets = [6, 9].map((set) =>
    h("option", { value: set, selected: set === table.match?.rules.set }, t("options").set[1][set]),
  );
  const set = h("select", {}, sets);
  const photos = [];

  async function add() {
    photos.push(await shrunk(await chooseFile({ accept: "image/*,.heic,.heif" })));
    draw();
  }

  async function send() {
    const data = new FormData();
    data.append("set", set.value);
    for (const photo of photos) data.append("photo", photo);
    sheet.show(h("p", { role: "status" }, t("learning")));
    try {
      const lesson = await post("/api/teaching", data);
      sheet.show(
        h("p", { role: "status" }, outcome(lesson)),
        button(t("done"), sheet.close, { look: "primary" }),
      );
      onDone(lesson);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      draw(error.message);
    }
  }

  function photoRow(index) {
    const name = `${t("photo")} ${index + 1}`;
    const remove = () => {
      photos.splice(index, 1);
      draw();
    };
    return h(
      "div",
      { class: "row" },
      h("span", { class: "grow" }, name),
      button(t("removeTile"), remove, { icon: "remove", "aria-label": `${t("removeTile")}: ${name}` }),
    );
  }

  function draw(problem) {
    sheet.show(
      [
        problem && warning(problem),
        h("p", {}, t("teachSteps")),
        field(t("options").set[0], set),
        photos.map((_, index) => photoRow(index)),
        button(t(photos.length ? "addPhoto" : "photo"), add, {
          icon: "camera",
          disabled: photos.length >= MOST_PHOTOS,
        }),
      ],
      button(t("learnFrom", photos.length), send, { look: "primary", disabled: !photos.length }),
    );
  }

  draw();
}

const exportCorrections = reporting(async () => {
  const response = await fetch("/api/corrections.zip").catch(() => null);
  if (!response?.ok) throw new ApiError(response?.status ?? 0, await response?.json());
  h("a", { href: URL.createObjectURL(await response.blob()), download: "tranque-corrections.zip" }).click();
});

export const correctionsButton = () => button(t("exportCorrections"), exportCorrections, { icon: "save" });

export async function yourTiles() {
  const section = h("section", { class: "card stack" });
  const forget = reporting(async () => {
    draw(await call("DELETE", "/api/teaching"));
    toast(t("forgotten"));
  });

  function draw({ taught }) {
    redraw(
      section,
      h("h2", {}, t("yourTiles")),
      h("p", { class: "soft" }, t(taught ? "isTaught" : "teachHint")),
      h(
        "div",
        { class: "menu" },
        button(t("teach"), () => openLesson(draw), { icon: "camera" }),
        taught && button(t("forgetTiles"), forget, { icon: "undo" }),
      ),
    );
  }

  draw(await get("/api/teaching").catch(() => ({ taught: false })));
  return section;
}
