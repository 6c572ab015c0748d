// Sends a photo to be read, and adds what it shows to a draft.
import { ApiError, form, post } from "../core/api.js";
import { button, chooseFile, h, toast, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { openSheet } from "../core/sheet.js";
import { MOST_PHOTOS, addReading } from "./draft.js";
import { unsavedPhotos } from "./picture.js";
import { drawTile } from "./tile.js";

const LONGEST_SIDE = 2400;
const SMALL_ENOUGH_BYTES = 700_000;

export const CAMERA = { accept: "image/*", capture: "environment" };
export const GALLERY = { accept: "image/*,.heic,.heif" };

// The row that adds a tile or a photo to a draft. `onPhoto` gets the file.
export const addButtons = (draft, { onTile, onPhoto }) =>
  h(
    "div",
    { class: "choices" },
    button(t("addTile"), () => onTile(), { icon: "plus" }),
    button(t("addPhoto"), async () => onPhoto(await chooseFile(CAMERA)), {
      icon: "camera",
      disabled: draft.photos.length >= MOST_PHOTOS,
    }),
  );

// Resolves with whether the photo was added. A photo that could not be sent can be sent again.
/** @param {Match} match */
export function readInto(draft, match, file) {
  return new Promise((resolve) => {
    const sheet = openSheet(t("photo"), { onclose: () => resolve(false) });

    async function send() {
      sheet.show(
        h(
          "div",
          { class: "stack waiting", role: "status" },
          h("div", { "aria-hidden": true }, drawTile([6, 3])),
          t("reading"),
        ),
      );
      try {
        const photo = await shrunk(file);
        const reading = await (match.rules.lowest_wins
          ? post("/api/leftovers", form({ photo, match: match.id }))
          : post("/api/tables", form({ photo, match: match.id, bottom: draft.bottom })));
        if (!sheet.dialog.open) return;
        const repeats = addReading(draft, reading);
        if (!reading.photo) unsavedPhotos.set(draft.photos.at(-1), URL.createObjectURL(photo));
        resolve(true);
        sheet.close();
        if (repeats) toast(t("seenBefore", repeats));
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        const mayPass = [0, 429].includes(error.status);
        sheet.show(
          h("div", { role: "alert" }, warning(error.message)),
          mayPass && button(t("tryAgain"), send, { look: "primary" }),
        );
      }
    }

    send();
  });
}

// What this browser cannot open, such as HEIC, goes as it is: the table reads it or says why not.
export async function shrunk(file) {
  if (file.size < SMALL_ENOUGH_BYTES) return file;
  const url = URL.createObjectURL(file);
  try {
    const image = h("img", { src: url });
    await image.decode();
    const zoom = Math.min(LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight), 1);
    const canvas = h("canvas", {
      width: Math.round(image.naturalWidth * zoom),
      height: Math.round(image.naturalHeight * zoom),
    });
    const pen = Object.assign(canvas.getContext("2d"), {
      imageSmoothingQuality: "high",
      fillStyle: "#727272",
    });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    return (await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9))) ?? file;
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(url);
  }
}
