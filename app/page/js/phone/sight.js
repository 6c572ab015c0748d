// Asks the server what it makes of the picture: often while the phone is placed, seldom afterwards.
import { ApiError, get } from "../core/api.js";
import { table } from "../core/table.js";

const POLL_MS = 1200;
const TILES_BETWEEN = 5; // in the chain, from one question to the next
const POLLS_TO_SETTLE = 3; // for a lens that was just held, and its picture to arrive

// `wants` says if the phone is being placed, and if a change of focus has yet to be judged.
export function watchSight(wants, told) {
  let [asking, stage, waited] = [false, 0, 0];

  async function ask() {
    asking = true;
    try {
      told(await get("/api/camera/sight"));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      told(null); // the sender's trouble is shown
    } finally {
      asking = false;
    }
  }

  setInterval(() => {
    if (asking) return;
    const { placing, unproven } = wants();
    const before = stage;
    stage = Math.floor((table.camera.chain?.tiles.length ?? 0) / TILES_BETWEEN);
    waited = unproven ? waited + 1 : 0;
    if (placing || (unproven ? waited >= POLLS_TO_SETTLE : stage > before)) ask();
  }, POLL_MS);
}
