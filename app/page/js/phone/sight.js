// Asks the server what it makes of the picture: often while the phone is placed, seldom afterwards.
import { ApiError, get } from "../core/api.js";
import { table } from "../core/table.js";

const POLL_MS = 1200;
const TILES_BETWEEN = 5; // tiles that the chain grows by between two requests
const POLLS_TO_SETTLE = 3; // polls to wait after the focus is held, until a picture with it has arrived

// `wants` says if the phone is being placed, and if a change of focus has yet to be judged.
export function watchSight(wants, told) {
  let [asking, stage, waited] = [false, 0, 0];

  async function ask() {
    asking = true;
    try {
      told(await get("/api/camera/sight"));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      told(null); // no notice here, as the sender shows the same trouble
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
