// The methods that the page uses and a television of 2022 (Chromium 85) lacks.
(function () {
  function supply(owner, name, method) {
    if (!owner[name])
      Object.defineProperty(owner, name, { value: method, configurable: true, writable: true });
  }

  function at(index) {
    return this[index < 0 ? this.length + index : index];
  }

  function findLastIndex(fits) {
    var index = this.length - 1;
    while (index >= 0 && !fits(this[index], index, this)) index--;
    return index;
  }

  supply(Array.prototype, "at", at);
  supply(String.prototype, "at", at);
  supply(Array.prototype, "findLastIndex", findLastIndex);
  supply(Array.prototype, "findLast", function (fits) {
    return this[findLastIndex.call(this, fits)];
  });
  supply(Object, "hasOwn", function (object, key) {
    return Object.prototype.hasOwnProperty.call(object, key);
  });
  supply(Element.prototype, "replaceChildren", function () {
    this.textContent = "";
    Element.prototype.append.apply(this, arguments);
  });
})();
