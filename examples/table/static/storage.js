// What this browser keeps between visits. If it may keep nothing, the pages work without.
export function recall(key) {
  try { return JSON.parse(localStorage.getItem(key)); } catch { return null; }
}

export function remember(key, value) {
  try { localStorage.setItem(key, JSON.stringify(value)); } catch { /* See above. */ }
}
