// Who a club's queue has called, as every table's screens show it.
import { post, reporting } from "../core/api.js";
import { h, shield } from "../core/dom.js";
import { t } from "../core/language.js";
import { table } from "../core/table.js";
import { PAIRS, SEATS, seatsOf } from "./sides.js";

/** @param {Schemas["Person"][]} party */
export const partyName = (party) => party.map((one) => one.name).join(" / ");

export const callTo = (number = table.table) => table.night?.calls.find((one) => one.table === number);

/** @param {Schemas["Call"]} call */
export const callInWords = ({ table: number, seats }) =>
  t("calledInWords", number, ...PAIRS.map((side) => seatsOf(side).map((seat) => seats[seat].name)));

let acting = false;

// Wraps a tap that changes the queue. The screen is redrawn under the finger, so further taps are
// ignored until a moment after the answer.
export const actingOnce = (action) =>
  reporting(async (...values) => {
    if (acting) return;
    acting = true;
    shield();
    try {
      await action(...values);
    } finally {
      acting = false;
      shield();
    }
  });

// Starts a called match. It sends the four players that were shown, in case the call has changed since.
// `then` runs only if it has started.
export const startCalled = actingOnce(
  async (/** @type {Schemas["Call"]} */ { table: number, seats }, then) => {
    const seen = Object.fromEntries(SEATS.map((seat) => [seat, seats[seat].id]));
    await post(`/api/night/tables/${number}/start`, { seats: seen });
    then?.();
  },
);

/** @param {Schemas["Call"]["seats"]} seats */
export const seatPlan = (seats, nameOf = (one) => h("b", {}, one.name)) =>
  h(
    "div",
    { class: "seat-plan" },
    PAIRS.flatMap((side) =>
      seatsOf(side)
        .filter((seat) => seats[seat])
        .map((seat) =>
          h("div", { "data-side": side }, h("small", {}, t("sides")[seat]), nameOf(seats[seat])),
        ),
    ),
  );

/** @param {Schemas["Call"]} [call] */
export const callCard = (call, ...rest) =>
  call &&
  h("section", { class: "card call" }, h("h2", {}, t("calledTo", call.table)), seatPlan(call.seats), rest);

export const nextUp = (most = Infinity) =>
  table.night?.next.length > 0 &&
  h("p", { class: "next-up" }, t("nextUp", table.night.next.slice(0, most).map(partyName).join(" · ")));
