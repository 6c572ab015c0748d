// The overlay's parts and delay, as its address gives them.
export const PARTS = ["score", "status", "chain", "ends", "seats", "count", "pad"];
export const USUAL_PARTS = PARTS.filter((part) => part !== "pad");
export const MOST_DELAY = 600;

// `wrong` names the first thing that cannot be understood.
export function readAddress(search) {
  const query = new URLSearchParams(search);
  const named = query
    .getAll("parts")
    .join()
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const seconds = query.get("delay") ?? "0";
  const delay = Number(seconds.replace(",", "."));
  const unknown = named.find((part) => !PARTS.includes(part));
  const delayFits = delay >= 0 && delay <= MOST_DELAY;
  return {
    parts: named.length ? PARTS.filter((part) => named.includes(part)) : USUAL_PARTS,
    delay: delayFits ? delay : 0,
    wrong: unknown ? { part: unknown } : delayFits ? null : { delay: seconds },
  };
}

// `table` is a number, or "featured".
export function writeAddress({ parts, delay }, table, language) {
  const query = [
    table && `table=${table}`,
    parts.join() !== USUAL_PARTS.join() && `parts=${parts.join()}`,
    delay > 0 && `delay=${delay}`,
    language && `lang=${language}`,
  ].filter(Boolean);
  return `/overlay${query.length ? "?" : ""}${query.join("&")}`;
}
