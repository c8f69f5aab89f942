// This script explains each new situation once, in a player's first games. The browser remembers
// which tips have been read.
const KEY = "nostra-tips", READING_MS = 3000;
const box = document.getElementById("tips");
const known = new Set(), waiting = []; // The first waiting tip is the one on screen.
let shownAt;
try {
  for (const name of localStorage.getItem(KEY)?.split(" ") ?? []) known.add(name);
} catch {} // Without storage, each tip is shown once per visit.

export function teach(name) {
  if (!name || known.has(name) || waiting.includes(name)) return;
  if (waiting.push(name) === 1) show();
}

// When the player makes a move, we count the tip as read if it was shown for long enough.
export function leaveTip() {
  if (waiting.length && Date.now() - shownAt > READING_MS) putAway();
}

function show() {
  box.hidden = !waiting.length;
  box.querySelector("p").textContent = box.dataset[waiting[0]] ?? "";
  shownAt = Date.now();
}

function putAway() {
  known.add(waiting.shift());
  show();
  try {
    localStorage.setItem(KEY, [...known].join(" "));
  } catch {}
}

box.querySelector("button").addEventListener("click", putAway);
