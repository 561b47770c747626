// What outlives a reload: the player's name, games, stars and streak, and the secret of each seat.
//
// Each value is kept twice. Local storage shares it between tabs, but a browser may forbid that.
// The tab's history entry always works, and it is not part of the link.

const inTab = { ...history.state };
const unstored = new Set();

function stored(key) {
  try {
    return unstored.has(key) ? null : localStorage.getItem(key);
  } catch {
    return null;
  }
}

export const recall = (key) => inTab[key] ?? stored(key);

// For a value that another tab may have added to. It is null if it is missing or damaged.
export function recallLatest(key) {
  try {
    return JSON.parse(stored(key) ?? inTab[key] ?? null);
  } catch {
    return null;
  }
}

export function keepInTab(key, value) {
  inTab[key] = value;
  history.replaceState(inTab, "");
}

export function keep(key, value) {
  keepInTab(key, value);
  try {
    localStorage.setItem(key, value);
    unstored.delete(key);
  } catch {
    unstored.add(key);
  }
}

// Each screen has its own history entry, whose copy would be missing or old.
addEventListener("popstate", () => history.replaceState(inTab, ""));
