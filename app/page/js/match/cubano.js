// Double-nine tiles under rules for double six: one tap starts the same people on Cubano.
import { post } from "../core/api.js";
import { shield } from "../core/dom.js";
import { acceptMatch, table } from "../core/table.js";
import { namesBody } from "./sides.js";

// A tournament and a club's night have rules of their own.
/** @param {Match} match */
export const mayStartCubano = (match) =>
  match.rules.set === 6 && table.isOrganiser && !(match.tournament || table.night);

// The id is the same on every phone, so that two who tap start one match.
/** @param {Match} match */
export async function startCubano(match) {
  shield();
  const next = await post("/api/matches", {
    id: `cubano-${match.id}`,
    rules: "cubano",
    ...namesBody(match.names),
  });
  acceptMatch(next);
  return next;
}
