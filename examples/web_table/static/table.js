// This script handles the player's clicks, keys and moves. It calls `ask(what, parameters)`, which
// returns {status, text} from the server or from a worker.
import { begin, closeTip, isTelling, receive, seen, skip } from "./board.js";
import { confirmTip } from "./tips.js";

const RETRY_MS = 1000, SLOW_MS = 500;
// When we ask for an update of the board, this HTTP status means that the response is a different
// page, which must replace the current one.
const NOT_THE_BOARD = 201;
const CALLED_OFF = 410;
const byId = (id) => document.getElementById(id);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const parsed = (html) => new DOMParser().parseFromString(html, "text/html").body.firstElementChild;

export function sit(ask) {
  const alertBox = byId("alert"), dialog = byId("extra"), says = alertBox.dataset;
  // `busy` is the player's request that is still running. Key presses wait for it, so that none is
  // lost.
  let busy = null, keys = Promise.resolve(), looking = Promise.resolve(), reviewAt = "";
  let isCutOff = false, isResending = false;

  function warn(text = "") {
    // An open dialog hides everything outside it.
    const parent = dialog.open ? dialog : document.body;
    if (alertBox.parentNode !== parent) parent.append(alertBox);
    alertBox.textContent = text;
  }

  function run(task, whileSlow) {
    if (busy) return;
    warn();
    const slow = setTimeout(() => alertBox.textContent || warn(whileSlow), SLOW_MS);
    busy = task().catch(warn).finally(() => {
      clearTimeout(slow);
      if (alertBox.textContent === whileSlow) warn();
      busy = null;
    });
  }

  // Send a request until the server answers it. That is safe, because the server does nothing
  // twice. For example, a move says how many actions came before it, so a duplicate is refused.
  async function insist(what, parameters) {
    let answer;
    while (!(answer = await ask(what, parameters).catch(() => null)) || answer.status > 500) {
      isResending = true;
      warn(`${answer?.text ?? says.unanswered} ${what === "move" ? says.resending : says.retrying}`);
      await pause(RETRY_MS);
    }
    if (isResending) warn();
    isResending = false;
    return answer;
  }

  // Refreshes run one at a time, because each asks for what has happened since the last.
  function refresh() {
    return (looking = looking.then(async () => {
      if (!byId("board")) return;
      const { status, text } = await ask("board", seen());
      // After a reload, the page says who has called off the game.
      if (status === CALLED_OFF) return busy ? undefined : location.reload();
      if (status >= 400) throw text;
      if (isCutOff && !busy) warn();
      isCutOff = false;
      if (status === 204) return;
      const fresh = parsed(text);
      if (status === NOT_THE_BOARD || fresh.dataset.game !== byId("board").dataset.game) await open("board");
      else receive(fresh);
    }).catch((why) => {
      isCutOff = true;
      if (!busy) warn(typeof why === "string" ? why : `${says.unanswered} ${says.retrying}`);
    }));
  }

  async function open(what, parameters) {
    const { status, text } = await insist(what, parameters);
    if (status >= 400) return warn(text);
    // An empty answer means that the browser is navigating to another page. We return a promise
    // that never resolves, so that the caller does nothing more on this page.
    if (!text) return new Promise(() => {});
    dialog.close();
    reviewAt = "";
    byId("page").replaceChildren(parsed(text));
    begin();
    scrollTo(0, 0);
  }

  async function send(form, parameters) {
    const before = seen().version;
    form.ariaBusy = true;
    if (!isTelling()) confirmTip();
    const answer = await insist("move", parameters);
    warn();
    await refresh();
    form.ariaBusy = null;
    document.querySelector(".table")?.scrollIntoView({ block: "nearest" });
    const hasMovedOn = answer.status === 409 && seen().version !== before;
    if (answer.status >= 400 && !hasMovedOn) warn(answer.text);
  }

  async function get(what, step = what === "review" ? reviewAt : "") {
    const before = seen().version, wasOpen = dialog.open, { status, text } = await insist(what, { step });
    if (status >= 400) return warn(text);
    if (what === "hint") return before === seen().version && showHint(parsed(text));
    if (what === "save") {
      const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
      return Object.assign(document.createElement("a"), { href, download: "nostra.json" }).click();
    }
    if (what === "review") reviewAt = step;
    const focus = document.activeElement.id;
    dialog.innerHTML = text;
    dialog.ariaLabel = dialog.firstElementChild.dataset.title;
    // We open the dialog only if it was closed when we sent the request. So if the player closed it
    // while we waited for the answer, it does not open again.
    if (!wasOpen) dialog.showModal();
    else (byId(focus) ?? dialog.querySelector("button")).focus();
    dialog.scrollTo(0, 0);
    noteTheReview();
  }

  // The URL records the step of an open review, so that a reload returns to it.
  function noteTheReview() {
    const isOpen = dialog.open && dialog.querySelector(".review");
    history.replaceState(null, "", location.pathname + (isOpen ? `#review${reviewAt}` : ""));
  }
  dialog.addEventListener("close", noteTheReview);

  function resumeTheReview() {
    const [isNoted, step] = location.hash.match(/^#review(\d*)$/) ?? [];
    if (isNoted && byId("ended")) run(() => get("review", step), says.thinking);
  }

  function showHint(hint) {
    confirmTip();
    byId("status").replaceChildren(hint);
    byId("news").textContent = hint.textContent;
    for (const value of hint.dataset.values.split(" ")) {
      const control = byId("board").querySelector(`[value="${value}"]`);
      control.classList.add("hinted");
      if (control.type === "radio") control.checked = true;
    }
  }

  document.addEventListener("submit", (event) => {
    const form = event.target, what = event.submitter?.dataset.post ?? form.dataset.post;
    if (!what) return;
    event.preventDefault();
    const parameters = new FormData(form, event.submitter);
    if (event.submitter?.dataset.needs && !parameters.has("card")) return warn(event.submitter.dataset.needs);
    if (what === "move") run(() => send(form, parameters), says.sending);
    else run(() => open(what, parameters), says.thinking);
  });

  document.addEventListener("click", (event) => {
    const { target } = event, control = target.closest("[data-get], [data-open]");
    // Ignore the second half of a double click, which could otherwise make a move on the next
    // board.
    if (event.detail > 1 && target.closest(".table")) return event.preventDefault();
    if (target.closest("#tips")) return closeTip();
    if (isTelling() && target.closest(".table")) {
      const card = target.closest(".hand [data-card]")?.dataset.card;
      skip();
      byId(`pick-${card}`)?.click();
    }
    if (target.matches("[name=card]") && !busy) warn();
    if (!control) return;
    event.preventDefault();
    const { open: page, get: what, step } = control.dataset;
    const ask = () => run(() => (page ? open(page) : get(what, step)), says.thinking);
    // If a button of the review dialog is clicked again while a position is loading, we queue that
    // click.
    busy && dialog.open && control.id ? press(`#${control.id}`) : ask();
  });

  function press(selector) {
    keys = keys.then(() => busy).then(() => {
      const control = () => (dialog.open ? dialog : byId("page")).querySelector(selector);
      if (isTelling() && !dialog.open) {
        skip();
        if (isTelling()) return; // The animation has stopped at a tip.
      }
      control()?.focus({ preventScroll: true });
      control()?.click();
    });
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input:not([type=radio]), select")) return;
    if (key === "Tab" || key === "Shift") return;
    // The space bar would otherwise scroll the page.
    if (key === " " && target.matches("body, #status") && isTelling()) event.preventDefault();
    // Do not queue up the repeats of a held key, or keys that are pressed while a request is being
    // resent.
    if ((event.repeat && (busy || !dialog.open)) || isResending) return;
    press(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  });

  begin();
  return { refresh, open, resumeTheReview };
}
