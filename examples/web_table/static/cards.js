// This script animates cards, following the steps from `telling.py`. Each place where cards can lie
// is an element with the attribute data-spot. The script contains no rule of the game.
const FLIGHT_MS = 550, SHARED_MS = 1000; // All the cards of one step start moving within SHARED_MS.
const spot = (name) => document.querySelector(`#board [data-spot="${name}"]`);
const note = (name) => document.querySelector(`#board [data-note="${name}"]`);
const picture = (card) => card.querySelector("use").getAttribute("href");
const inDeck = (card) => [...document.querySelectorAll("#deck > g")].indexOf(document.querySelector(picture(card)));

export function clearTable() {
  for (const each of document.querySelectorAll("#board [data-spot], .duel [data-note]")) each.replaceChildren();
}

export function perform({ caption, notes = {}, moves = [] }) {
  if (caption) note("caption").textContent = caption;
  for (const [name, text] of Object.entries(notes)) note(name).textContent = text;
  const apart = Math.min(120, SHARED_MS / moves.length);
  moves.forEach((move, index) => carry(move, index * apart));
}

function carry({ source, target, card, shows }, delay) {
  const from = spot(source), to = spot(target);
  const lying = [...from.children];
  const old = lying.find((each) => each.dataset.card === card) ?? lying.findLast((each) => !each.dataset.card);
  const start = (old ?? from).getBoundingClientRect();
  old?.remove();

  const fresh = document.getElementById("blank").content.firstElementChild.cloneNode(true);
  fresh.querySelector("use").setAttribute("href", `#card-${shows}`);
  if (shows === card) fresh.dataset.card = card;
  const next = to.matches(".fan") && [...to.children].find((each) => inDeck(each) > inDeck(fresh));
  to.insertBefore(fresh, next || null);
  if (matchMedia("(prefers-reduced-motion)").matches) return;

  const end = fresh.getBoundingClientRect(), size = start.width / end.width;
  const turns = from === to || (old && picture(old) !== picture(fresh));
  fresh.animate({
    translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"],
    scale: [`${turns ? 0 : size} ${size}`, "1 1"],
    zIndex: [2, 2],
  }, { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "backwards" });
}
