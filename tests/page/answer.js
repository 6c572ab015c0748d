// Lets tests/test_page_rules.py call the page's rules. Standard input has a JSON list of calls, each
// a name and its arguments, and standard output gets the list of their results.
import { text } from "node:stream/consumers";
import { remember } from "../../app/page/js/core/storage.js";
import * as payout from "../../app/page/js/match/payout.js";
import { asWritten } from "../../app/page/js/match/unsent.js";

// The match as the page shows it with the first of these writes unsent, then the first two, and so on.
const forecasts = (match, writes) =>
  writes.map((_, last) => {
    const outbox = writes.slice(0, last + 1).map((write) => ({ match: match.id, ...write }));
    remember("outbox", outbox);
    return { ...asWritten(match), rules: null, hands: null, extras: null };
  });

const known = { ...payout, forecasts };
const answer = ([name, ...values]) =>
  typeof known[name] === "function" ? known[name](...values) : known[name];
process.stdout.write(JSON.stringify(JSON.parse(await text(process.stdin)).map(answer)));
