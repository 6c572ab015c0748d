// What onlookers see: on a television, or over a video stream.
import { update } from "../core/table.js";
import { overlay } from "../tv/overlay.js";
import { television } from "../tv/television.js";

const isOverlay = location.pathname === "/overlay";

document.documentElement.classList.toggle("on-air", isOverlay);
document.documentElement.classList.toggle("on-tv", location.pathname === "/tv");
// Redraws on a resize, as the chain's layout depends on the shape of its box.
addEventListener("resize", () => document.querySelector(".tv .lying") && update());

export const tvScreen = isOverlay ? overlay : television;
