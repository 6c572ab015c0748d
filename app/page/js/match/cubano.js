// Double-nine tiles under rules for double six: one tap starts the same people on Cubano.
import { post } from "../core/api.js";
import { shield } from "../core/dom.js";
import { acceptMatch, table } from "../core/table.js";
import { namesBody } from "./sides.js";

// Whether to offer Cubano. Not in a tournament or on a club's night, whose rules are the organiser's.
/** @param {Match} match */
export const mayStartCubano = (match) =>
  match.rules.set === 6 &&
  !(match.rules.draw || match.rules.score_ends) &&
  table.runsTable &&
  !(match.tournament || table.night);

// Starts the match under an id that is the same on every phone, so that two who tap start only one.
/** @param {Match} match */
export async function startCubano(match) {
  shield();
  const next = await post("/api/matches", {
    id: `cubano-${match.id}`,
    rules: "cubano",
    options: { players: match.rules.players, sides: match.rules.sides },
    ...namesBody(match.names),
  });
  acceptMatch(next);
  return next;
}
