// What outlives a reload: the player's name, and the secret of each seat.
//
// Each value is kept twice. Local storage shares it between tabs, but a browser may forbid that.
// The tab's history entry always works, and it is not part of the link.

export function recall(key) {
  try {
    return history.state?.[key] ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function keepInTab(key, value) {
  history.replaceState({ ...history.state, [key]: value }, "");
}

export function keep(key, value) {
  keepInTab(key, value);
  try {
    localStorage.setItem(key, value);
  } catch {
    // The history entry has it.
  }
}
