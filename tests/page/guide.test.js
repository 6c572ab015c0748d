import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import * as texts from "../../app/page/js/text/all.js";

// Buttons of Windows, macOS and browsers.
const FOREIGN = [
  ...["More info", "Run anyway", "Open Anyway", "Proceed"],
  ...["Más información", "Ejecutar de todas formas", "Abrir de todos modos", "Continuar"],
];

const wordsOf = (entry) =>
  entry && typeof entry === "object" ? Object.values(entry).flatMap(wordsOf) : [entry];

// In the guide, bold words that end in no punctuation are those of a button or a screen.
for (const language of ["es", "en"])
  test(`the page has every button that the guide names in ${language}`, () => {
    const folder = new URL(`../../docs/guide/${language}/`, import.meta.url);
    const named = readdirSync(folder)
      .filter((name) => name.endsWith(".md"))
      .flatMap((name) => [...readFileSync(new URL(name, folder), "utf8").matchAll(/\*\*(.+?)\*\*/g)])
      .map(([, words]) => words)
      .filter((words) => !/[.:?]$/.test(words));
    const known = new Set([...wordsOf(texts[language]), ...FOREIGN]);
    assert.ok(named.length > 40);
    assert.deepEqual(
      named.filter((words) => !known.has(words)),
      [],
    );
  });
