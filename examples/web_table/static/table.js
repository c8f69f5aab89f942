// The server draws the board. This only fetches it, sends moves and maps keys.
const POLL_MS = 400;
const byId = (id) => document.getElementById(id);
const language = `language=${document.documentElement.lang}`;
const alertBox = byId("alert");

async function refresh() {
  const { version } = byId("board").dataset;
  const response = await fetch(`${location.pathname}/board?${language}&version=${version}`);
  if (alertBox.textContent === alertBox.dataset.offline) alertBox.textContent = "";
  if (response.status !== 200) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const board = fresh.getElementById("board");
  // Answers can overtake each other.
  if (Number(board.dataset.version) <= Number(byId("board").dataset.version)) return;
  const unheard = board.dataset.told - byId("board").dataset.told;
  byId("board").replaceWith(board);
  alertBox.textContent = "";
  byId("news").textContent = [...board.querySelectorAll("#log li")]
    .slice(0, unheard).reverse().map((line) => line.textContent).join(" ");
  byId("status").focus({ preventScroll: true });
}

function offline() {
  alertBox.textContent = alertBox.dataset.offline;
}

async function poll() {
  await refresh().catch(offline);
  setTimeout(poll, POLL_MS);
}

async function send(body) {
  const url = `${location.pathname}?${language}`;
  const response = await fetch(url, { method: "POST", body, redirect: "manual" });
  await refresh();
  if (response.status >= 400) alertBox.textContent = await response.text();
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(new URLSearchParams(new FormData(event.target, event.submitter))).catch(offline);
});

document.addEventListener("click", (event) => {
  // The second half of a double click could land on the next board, whose step is valid.
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
  if (event.target.matches("input[readonly]")) event.target.select();
});

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  control?.focus();
  control?.click();
});

poll();
