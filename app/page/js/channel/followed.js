// One table's own stream, beside the room's, for as long as that table is shown.
import { table, update } from "../core/table.js";

let [stream, wanted, view] = [null, null, null];

/**
 * The table's latest snapshot. Until that arrives it gives the last table's, or null.
 * The room's stream notices a lost connection, and this one is opened again when that is back.
 * @returns {Schemas["TableView"] | null}
 */
export function follow(number) {
  const now = table.online ? number : null;
  if (now !== wanted || stream?.readyState === EventSource.CLOSED) {
    stream?.close();
    [wanted, stream] = [now, now ? new EventSource(`/api/live?table=${now}`) : null];
    stream?.addEventListener("message", ({ data }) => {
      view = JSON.parse(data);
      if (view.camera.demo) view.camera = { ...view.camera, state: "off", play: null, count: null };
      update();
    });
  }
  if (!number) view = null;
  return view;
}
