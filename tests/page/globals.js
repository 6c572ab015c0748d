// What the page's modules read from a browser as they load. Their tickers would keep node running.
Object.defineProperties(globalThis, {
  location: { value: new URL("http://localhost/") },
  navigator: { value: { language: "en" } },
  setInterval: { value: () => {} },
});
