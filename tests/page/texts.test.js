import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { AREAS, en, es } from "../../app/page/js/text/all.js";

const folder = new URL("../../app/page/js/", import.meta.url);
const source = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith(".js"))
  .map((name) => readFileSync(new URL(name, folder), "utf8"))
  .join("");

// Each text's path and kind, so that a sentence in one language is no function in the other.
const entries = (words, path = "") =>
  Object.entries(words).flatMap(([key, value]) =>
    typeof value === "object" ? entries(value, `${path}${key}.`) : `${path}${key}: ${value && typeof value}`,
  );

test("neither language lacks a text", () => {
  assert.deepEqual(entries(es), entries(en));
});

test("no two files give the same key", () => {
  const keys = AREAS.flatMap((area) => Object.keys(area.es));
  assert.deepEqual(
    keys.filter((key, index) => keys.indexOf(key) !== index),
    [],
  );
});

test("every text that the page asks for exists", () => {
  const asked = [...source.matchAll(/\bt\(\s*"(\w+)"/g)].map(([, key]) => key);
  assert.ok(asked.length > 200);
  assert.deepEqual(
    asked.filter((key) => !(key in es)),
    [],
  );
});

test("every text is used", () => {
  assert.deepEqual(
    Object.keys(es).filter((key) => !source.includes(`"${key}"`)),
    [],
  );
});
