// Keeps the page's board up to date. Python draws each board, with the steps that lead to it.
// While they are shown, the board to land on waits in `latest`.
import { clearTable, perform } from "./cards.js";
import { teach } from "./tips.js";

const MOST_STEPS = 80; // A page that falls further behind jumps.
const byId = (id) => document.getElementById(id);
const partsOf = (board) => [...board.querySelectorAll("[data-part]")];
let latest, served = {}, steps = [], lines = [], timer = null;

export const isTelling = () => timer !== null;

// How far the page has got, for Python to send only what is new.
export function seen() {
  const { version, told, moved } = latest?.dataset ?? {};
  return { version, told, moved };
}

// The page has a whole new board, or none.
export function begin() {
  clearTimeout(timer);
  [latest, served, steps, lines, timer] = [byId("board")?.cloneNode(true), {}, [], [], null];
  document.title = latest?.dataset.title ?? "Nostra";
  if (!latest) return;
  for (const part of partsOf(latest)) served[part.dataset.part] = part.outerHTML;
  byId("log").scrollTo(0, 1e9);
  steps = JSON.parse(latest.dataset.script);
  if (steps.length) clearTable(); // They start with the deal.
  goOn();
}

export function receive(fresh) {
  if (Number(fresh.dataset.version) <= Number(latest.dataset.version)) return;
  const script = JSON.parse(fresh.dataset.script), hasGap = !script.length && fresh.dataset.told !== latest.dataset.told;
  if (script.length && latest.dataset.told === "0") clearTable(); // The guest has come, and the deal begins.
  latest = fresh;
  steps.push(...script);
  lines.push(...fresh.querySelectorAll("#log li"));
  document.title = fresh.dataset.title;
  update(partsOf(fresh).filter((part) => "atOnce" in part.dataset));
  byId("move")?.toggleAttribute("inert", !fresh.querySelector("#move")); // The game is over.
  if (hasGap || steps.length > MOST_STEPS) skip();
  else if (!isTelling()) goOn();
}

export function skip() {
  clearTimeout(timer);
  for (const step of steps.splice(0)) teach(step.tip);
  land();
}

function goOn() {
  if (!steps.length) return land();
  byId("board").classList.add("telling");
  // A hidden page keeps the steps until someone looks.
  if (document.hidden) return (timer = setTimeout(goOn, 300));
  const step = steps.shift();
  served.felt = null;
  perform(step);
  teach(step.tip);
  timer = setTimeout(goOn, step.stay);
}

function land() {
  const board = byId("board"), log = byId("log");
  timer = null;
  board.classList.remove("telling");
  update(partsOf(latest));
  const atTheEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
  log.append(...lines.splice(0));
  if (atTheEnd) log.scrollTo(0, 1e9);
  Object.assign(board.dataset, latest.dataset);
  teach(latest.dataset.tip);
}

// Only what has changed is replaced, so that what is open or picked stays so.
function update(parts) {
  const focus = document.activeElement;
  for (const part of parts) {
    const name = part.dataset.part;
    if (served[name] === part.outerHTML) continue;
    served[name] = part.outerHTML;
    const old = byId("board").querySelector(`[data-part=${name}]`), copy = part.cloneNode(true);
    // A screen reader follows a live region only while it is the same element.
    old.matches("[aria-live]") ? old.replaceChildren(...copy.childNodes) : old.replaceWith(copy);
  }
  if (focus.isConnected) return;
  // A move's button does not hand the focus on, or one more Enter would play the next move unseen.
  ((focus.name !== "choice" && byId(focus.id)) || byId("status")).focus({ preventScroll: true });
}
