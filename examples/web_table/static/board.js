// This script keeps the board up to date. Python renders each new board, together with the
// animation steps that lead to it. While those steps play, the new board waits in `latest`.
import { clearTable, perform } from "./cards.js";
import { confirmTip, isNew, teach } from "./tips.js";

const MOST_STEPS = 80; // With more steps than this waiting, the page skips the animation.
const TIP_MS = 10000; // A step waits this long if it has a tip that the player has not read.
const byId = (id) => document.getElementById(id);
const partsOf = (board) => [...board.querySelectorAll("[data-part]")];
let latest, served = {}, steps = [], lines = [], timer = null;

export const isTelling = () => timer !== null;

// Report what the page has already received, so that Python sends only what is new.
export function seen() {
  const { version, told, moved } = latest?.dataset ?? {};
  return { version, told, moved };
}

// Start afresh after the page's content has been replaced. The new content may have no board.
export function begin() {
  clearTimeout(timer);
  [latest, served, steps, lines, timer] = [byId("board")?.cloneNode(true), {}, [], [], null];
  document.title = latest?.dataset.title ?? "Nostra";
  if (!latest) return;
  for (const part of partsOf(latest)) served[part.dataset.part] = part.outerHTML;
  byId("log").scrollTo(0, 1e9);
  steps = JSON.parse(latest.dataset.script);
  if (steps.length) clearTable(); // The steps begin with the deal, so they need an empty table.
  goOn();
}

export function receive(fresh) {
  if (Number(fresh.dataset.version) <= Number(latest.dataset.version)) return;
  const script = JSON.parse(fresh.dataset.script), hasGap = !script.length && fresh.dataset.told !== latest.dataset.told;
  // If the previous board had no events, the game was still waiting for a player to join. The new
  // animation steps then begin with the deal, so they need an empty table.
  if (script.length && latest.dataset.told === "0") clearTable();
  latest = fresh;
  steps.push(...script);
  lines.push(...fresh.querySelectorAll("#log li"));
  document.title = fresh.dataset.title;
  update(partsOf(fresh).filter((part) => "atOnce" in part.dataset));
  // A board without a form for moves means that the game is over.
  byId("move")?.toggleAttribute("inert", !fresh.querySelector("#move"));
  if (hasGap || steps.length > MOST_STEPS) land();
  else if (!isTelling()) goOn();
}

// Skip the animation, but stop at the next step that has a new tip.
export function skip() {
  teach(null);
  const next = steps.findIndex((step) => isNew(step.tip));
  if (next < 0) return land();
  steps.splice(0, next).forEach(perform);
  goOn();
}

export function closeTip() {
  confirmTip();
  if (isTelling()) goOn();
}

function goOn() {
  clearTimeout(timer);
  if (!steps.length) return land();
  byId("board").classList.add("telling");
  // A hidden page pauses the animation until somebody looks at it.
  if (document.hidden) return (timer = setTimeout(goOn, 300));
  const step = steps.shift();
  served.felt = null;
  perform(step);
  teach(step.tip);
  // A tip hides the caption, so the caption gets its time afterwards.
  if (isNew(step.tip)) steps.unshift({ stay: step.stay });
  timer = setTimeout(goOn, isNew(step.tip) ? TIP_MS : step.stay);
}

function land() {
  const board = byId("board"), log = byId("log");
  clearTimeout(timer);
  [steps, timer] = [[], null];
  board.classList.remove("telling");
  update(partsOf(latest));
  const atTheEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
  log.append(...lines.splice(0));
  if (atTheEnd) log.scrollTo(0, 1e9);
  Object.assign(board.dataset, latest.dataset);
  teach(latest.dataset.tip);
}

// Replace only the parts that have changed, so that open panels and selected cards stay as they
// are.
function update(parts) {
  const focus = document.activeElement;
  for (const part of parts) {
    const name = part.dataset.part;
    if (served[name] === part.outerHTML) continue;
    served[name] = part.outerHTML;
    const old = byId("board").querySelector(`[data-part=${name}]`), copy = part.cloneNode(true);
    // A live region must stay the same element, or screen readers stop announcing it.
    old.matches("[aria-live]") ? old.replaceChildren(...copy.childNodes) : old.replaceWith(copy);
  }
  if (focus.isConnected) return;
  // Restore the focus, but never to a button that plays a move. If such a button had the focus,
  // pressing Enter twice would play the next move by accident.
  ((focus.name !== "choice" && byId(focus.id)) || byId("status")).focus({ preventScroll: true });
}
