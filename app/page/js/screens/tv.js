// What onlookers see: on a television, or over a video stream.
import { update } from "../core/table.js";
import { overlay } from "../tv/overlay.js";
import { television } from "../tv/television.js";

const isOverlay = location.pathname === "/overlay";

document.documentElement.classList.toggle("on-air", isOverlay);
document.documentElement.classList.toggle("on-tv", location.pathname === "/tv");
// The chain is laid out for the shape of its place.
addEventListener("resize", () => document.querySelector(".tv .lying") && update());

export const tvScreen = isOverlay ? overlay : television;
