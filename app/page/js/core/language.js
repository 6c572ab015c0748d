import { en, es } from "../text/all.js";
import { recall } from "./storage.js";

// The language that the address asks for, for a browser that nobody sets up, such as the one in OBS.
const asked = ["es", "en"].find((one) => one === new URLSearchParams(location.search).get("lang"));

export const language =
  asked ?? recall("language") ?? (navigator.language.toLowerCase().startsWith("en") ? "en" : "es");

const words = language === "en" ? en : es;

// An entry is a sentence, or a function that makes one.
export const t = (key, ...values) => (typeof words[key] === "function" ? words[key](...values) : words[key]);

// The server words its messages in both languages.
export const said = (message) => (language === "en" ? message.message : message.message_es);

// "Ana, Luis and Rosa"
export const listed = (names) => new Intl.ListFormat(language === "en" ? "en-GB" : "es").format(names);

export const dateText = (stamp) =>
  new Date(stamp).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
