// The page is written for Safari 15.4 and for a television's Chromium 85, and only a new Chromium
// runs it in the tests. These came later. js/old/methods.js supplies a few other methods.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

// Marks what only televisions lack, which the camera's page may use.
const TELEVISIONS = "televisions";

// Each pattern has a sample, so that one which matches nothing is noticed.
const TOO_NEW = {
  js: [
    [/\.requestSubmit\(/, "form.requestSubmit()"],
    [/\.(toSorted|toReversed|toSpliced|with|toWellFormed|isWellFormed)\(/, "rows.toSorted()"],
    [/\.(union|intersection|difference|isSubsetOf|isDisjointFrom)\(/, "seen.union(other)"],
    [/\.(keys|values|entries)\(\)\s*\.(map|filter|find|some|every|forEach|toArray)\(/, "seen.keys().map(f)"],
    [/\b(Object|Map)\.groupBy|Array\.fromAsync|Promise\.(withResolvers|try)/, "Object.groupBy(rows, f)"],
    [/AbortSignal\.(timeout|any)|URL\.(canParse|parse)/, "AbortSignal.timeout(5)"],
    [/\(\?<[=!]/, "/(?<=a)b/"],
    [/\bstatic\s*\{|\bwith\s*\{\s*type:/, "static { ready() }"],
    [/\.(checkVisibility|showPicker|showPopover|startViewTransition)\(/, "input.showPicker()"],
    [/\b(OffscreenCanvas|CompressionStream|requestIdleCallback|ImageCapture)\b/, "new OffscreenCanvas(1, 1)"],
    [/\.roundRect\(|\.inert\b|\binert:|\bpopover:/, "pen.roundRect(0, 0, 9, 9, 2)"],
    [/:(has|is|where)\(/, 'querySelector("li:has(a)")'],
    [
      /\b(structuredClone|reportError|Intl\.(Segmenter|supportedValuesOf))\(/,
      "structuredClone(draft)",
      TELEVISIONS,
    ],
    [/\.throwIfAborted\(|addEventListener\(.*\bsignal\b/, "signal.throwIfAborted()", TELEVISIONS],
  ],
  css: [
    [/\dcq(i|b|w|h|min|max)\b|@container|container-type/, "font-size: 50cqi"],
    [/:has\(|:user-(in)?valid|:nth-child\([^)]* of /, "label:has(:checked)"],
    [/\b(color-mix|light-dark|oklch|round|mod)\(/, "color-mix(in srgb, red, blue)"],
    [/\bsubgrid\b|text-wrap:|overflow(-[xy])?: clip|\dr?lh\b/, "overflow: clip"],
    [/:(is|where)\(|:not\([^)]*[, >]|@layer\b/, "p:not(.a, .b)", TELEVISIONS],
    [
      /\b(margin|padding|border)-(inline|block)(-width|-style|-color)?:|\binset[-\w]*:/,
      "inset: 0",
      TELEVISIONS,
    ],
    [/^\s*(aspect-ratio|translate|scale|rotate):/m, "aspect-ratio: 2", TELEVISIONS],
    [/(?<!\dv[hw];\s+)\b(?<!-)[-\w]+: [^;]*\d[dsl]v[hw]\b/, "height: 100dvh", TELEVISIONS],
    [/@(property|scope|starting-style)\b/, "@property --x {}"],
    [/@media[^{]*[<>]/, "@media (width < 30em)"],
    [/^\s*&|^[^@\s{}][^{}]*\{[^{}]*\{/m, ".card {\n  p {\n  }\n}"],
  ],
};

const folder = new URL("../../app/page/", import.meta.url);
const withoutComments = (source) => source.replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, "");

for (const [kind, features] of Object.entries(TOO_NEW)) {
  test(`the page's ${kind} uses nothing that is too new`, () => {
    for (const [pattern, sample] of features) assert.match(sample, pattern);
    const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(`.${kind}`));
    const found = names.flatMap((name) => {
      const source = withoutComments(readFileSync(new URL(name, folder), "utf8"));
      return features
        .filter(([, , only]) => !(only === TELEVISIONS && /\bphone\b/.test(name)))
        .flatMap(([pattern]) => source.match(pattern)?.map((use) => `${name}: ${use}`)[0] ?? []);
    });
    assert.deepEqual(found, []);
  });
}
