import { toast } from "./dom.js";
import { said, t } from "./language.js";

const PATIENCE_MS = 8000;
const UPLOAD_PATIENCE_MS = 180000;

// The number of this page's table, if its address names one.
export const tableNumber = Number(new URLSearchParams(location.search).get("table")) || null;

// A server's path with this page's table added to its query. `call` applies it by itself.
export function here(path) {
  const url = new URL(path, location.href);
  if (tableNumber && !url.searchParams.has("table")) url.searchParams.set("table", String(tableNumber));
  return url.pathname + url.search + url.hash;
}

// `status` is 0 when the table could not be reached.
export class ApiError extends Error {
  constructor(status, answer) {
    super(answer?.message ? said(answer) : t("unreachable"));
    this.status = status;
    this.answer = answer;
  }
}

/** @type {Call} */
export async function call(method, path, body, patience = PATIENCE_MS) {
  const upload = body instanceof FormData || body instanceof Blob;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), upload ? UPLOAD_PATIENCE_MS : patience);
  let response, answer;
  try {
    response = await fetch(here(path), {
      method,
      signal: giveUp.signal,
      headers: body && !upload ? { "Content-Type": "application/json" } : {},
      body: upload ? body : JSON.stringify(body),
    });
    answer = await response.json();
  } catch {
    throw new ApiError(0);
  } finally {
    clearTimeout(timer);
  }
  if ([401, 403].includes(response.status)) dispatchEvent(new Event("denied"));
  if (!response.ok) throw new ApiError(response.status, answer);
  return answer;
}

/** @type {<Path extends string>(path: Path) => Promise<Answer<"GET", Path>>} */
export const get = (path) => call("GET", path);
/** @type {<Path extends string>(path: Path, body?: object) => Promise<Answer<"POST", Path>>} */
export const post = (path, body) => call("POST", path, body);

export function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.append(name, value);
  return data;
}

// Wraps a tap's handler, so that a refusal is shown.
export const reporting =
  (action) =>
  async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      toast(error.message);
    }
  };
