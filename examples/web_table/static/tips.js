// A first game explains each new thing once. The browser remembers which have been read.
const KEY = "nostra-tips", READING_MS = 3000;
const box = document.getElementById("tips");
const known = new Set(), waiting = []; // The first that waits is on show.
let shownAt;
try {
  for (const name of localStorage.getItem(KEY)?.split(" ") ?? []) known.add(name);
} catch {} // With no storage, they are explained once a visit.

export function teach(name) {
  if (!name || known.has(name) || waiting.includes(name)) return;
  if (waiting.push(name) === 1) show();
}

// A player who moves on has read the tip, if there was time to.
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
