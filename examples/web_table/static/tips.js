// A first game explains each new thing once. The browser remembers which.
const KEY = "nostra-tips";
const box = document.getElementById("tips");
const known = new Set(), waiting = [];
try {
  for (const name of localStorage.getItem(KEY)?.split(" ") ?? []) known.add(name);
} catch {} // With no storage, they are explained once a visit.

export function teach(name) {
  if (!name || known.has(name) || waiting.includes(name)) return;
  waiting.push(name);
  if (box.hidden) nextTip();
}

export function nextTip() {
  const name = waiting.shift();
  box.hidden = !name;
  if (!name) return;
  box.querySelector("p").textContent = box.dataset[name];
  known.add(name);
  try {
    localStorage.setItem(KEY, [...known].join(" "));
  } catch {}
}

box.querySelector("button").addEventListener("click", nextTip);
