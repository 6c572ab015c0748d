// What this phone remembers. Where the browser refuses storage, it lasts until the page closes.
const unsaved = new Map();

export function recall(key, otherwise = null) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`tranque.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  const text = JSON.stringify(value ?? null);
  try {
    localStorage.setItem(`tranque.${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

// A random id. `crypto.randomUUID` does not exist on plain http.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

// The author of this tab's writes. Each tab has its own, as two tabs may show different pads.
function nameOfThisTab() {
  try {
    return (sessionStorage["tranque.author"] ??= newId());
  } catch {
    return newId();
  }
}

export const author = nameOfThisTab();
