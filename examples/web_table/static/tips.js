// This script explains each new situation once, in a player's first games. A tip stays only while
// its situation lasts. The browser remembers which tips have been read.
const KEY = "nostra-tips", READING_MS = 3000;
const known = new Set();
let shown = null, shownAt;
try {
  for (const name of localStorage.getItem(KEY)?.split(" ") ?? []) known.add(name);
} catch {} // Without storage, each tip is shown once per visit.

export const isNew = (name) => Boolean(name) && !known.has(name);

// Show this tip if it is new, and otherwise none. The tip that it replaces counts as read if it was
// shown for long enough. If not, it comes again the next time that the same thing happens.
export function teach(name) {
  if (name !== shown) {
    if (shown && Date.now() - shownAt > READING_MS) remember(shown);
    shownAt = Date.now();
  }
  shown = isNew(name) ? name : null;
  const box = document.getElementById("tips");
  if (!box) return;
  box.hidden = !shown;
  box.querySelector("p").textContent = box.dataset[shown] ?? "";
}

// Never show this tip again, because the player has closed it or has done what it explains.
export function confirmTip() {
  if (shown) remember(shown);
  teach(null);
}

function remember(name) {
  known.add(name);
  try {
    localStorage.setItem(KEY, [...known].join(" "));
  } catch {}
}
