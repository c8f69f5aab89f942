// Python draws the board. This shows it, sends moves and maps keys.
// `ask(what, parameters)` gives {status, text}, from the server or from a worker.
const STEP_MS = 1500, VERDICT_MS = 3500, RETRY_MS = 1000;
const NOT_THE_BOARD = 201; // A status: the answer is another page.
const byId = (id) => document.getElementById(id);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const parsed = (html) => new DOMParser().parseFromString(html, "text/html").querySelector("main");
const partsOf = (board) => [...board.querySelectorAll("[data-part]")];

export function sit(ask) {
  const alertBox = byId("alert"), dialog = byId("extra");
  let served = {}, queue = Promise.resolve(), skip = null, pending = 0;

  function warn(text = "") {
    alertBox.textContent = alertBox.dataset[text] ?? text;
  }

  function remember() {
    served = Object.fromEntries(partsOf(document).map((part) => [part.dataset.part, part.outerHTML]));
    byId("log")?.scrollTo(0, 1e9);
  }

  // The board that is on show stays until the round has been told, so nothing is given away.
  async function tell(frames) {
    if (document.hidden) return;
    if (matchMedia("(prefers-reduced-motion)").matches) frames = frames.slice(-1); // One still picture.
    const skipped = new Promise((resolve) => (skip = () => resolve(true)));
    for (const frame of frames) {
      byId("board").classList.add("telling");
      document.querySelector(".middle").replaceChildren(document.importNode(frame.content, true));
      served.middle = null;
      if (await Promise.race([pause(frame === frames.at(-1) ? VERDICT_MS : STEP_MS), skipped])) break;
    }
    skip = null;
    byId("board").classList.remove("telling");
  }

  async function show(fresh) {
    const board = byId("board"), log = byId("log"), told = Number(board.dataset.told);
    if (Number(fresh.dataset.version) <= Number(board.dataset.version)) return;
    const news = [...fresh.querySelectorAll("#log li")].slice(told);
    byId("news").textContent = news.map((line) => line.textContent).join(" ");
    await tell([...fresh.querySelectorAll("template")].filter((frame) => frame.dataset.index >= told));
    const hadFocus = document.activeElement;
    for (const part of partsOf(fresh)) {
      if (served[part.dataset.part] === part.outerHTML) continue;
      served[part.dataset.part] = part.outerHTML;
      board.querySelector(`[data-part=${part.dataset.part}]`).replaceWith(part);
    }
    const atTheEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
    fresh.querySelectorAll("#log li").forEach((line, index) => {
      if (index >= told) log.append(line);
      else log.children[index].textContent = line.textContent; // A guest may have given their name.
    });
    if (atTheEnd) log.scrollTo(0, 1e9);
    Object.assign(board.dataset, fresh.dataset);
    if (!hadFocus.isConnected || hadFocus === document.body) byId("status").focus({ preventScroll: true });
  }

  // One update at a time, since answers can overtake each other.
  function refresh() {
    queue = queue.then(async () => {
      if (!byId("board")) return;
      const { status, text } = await ask("board", { version: byId("board").dataset.version });
      if (alertBox.textContent === alertBox.dataset.offline) warn();
      if (status >= 400) warn(text);
      else if (status === NOT_THE_BOARD || (status === 200 && parsed(text).dataset.game !== byId("board").dataset.game)) await open("board");
      else if (status === 200) await show(parsed(text));
    }).catch(() => pending || warn("offline"));
    return queue;
  }

  async function open(what, parameters) {
    const { status, text } = await ask(what, parameters);
    warn(status >= 400 ? text : "");
    if (status >= 400 || !text) return;
    byId("page").replaceChildren(parsed(text));
    remember();
    scrollTo(0, 0);
  }

  // Sending again is safe: a move names its step, so it is played at most once.
  async function send(form, parameters) {
    pending++;
    form.inert = true;
    const slow = setTimeout(() => warn("sending"), 400), before = byId("board").dataset.version;
    let answer;
    while (!(answer = await ask("move", parameters).catch(() => null)) || answer.status > 500) {
      clearTimeout(slow);
      warn("resending");
      await pause(RETRY_MS);
    }
    clearTimeout(slow);
    warn();
    await refresh();
    pending--;
    form.inert = false;
    const hasMovedOn = answer.status === 409 && byId("board").dataset.version !== before;
    if (answer.status >= 400 && !hasMovedOn) warn(answer.text);
  }

  async function get(control) {
    const { get: what, step } = control.dataset;
    const version = byId("board").dataset.version, { status, text } = await ask(what, { step: step ?? "" });
    if (what === "hint" && (pending || skip || version !== byId("board").dataset.version)) return;
    if (status >= 400) return warn(text);
    if (what === "save") {
      const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
      return Object.assign(document.createElement("a"), { href, download: "nostra.json" }).click();
    }
    dialog.lastElementChild.innerHTML = text;
    if (!dialog.open) {
      dialog.setAttribute("aria-label", control.textContent);
      dialog.showModal();
    }
    byId(control.id)?.focus();
  }

  document.addEventListener("submit", (event) => {
    const form = event.target, what = form.dataset.post;
    if (!what) return;
    event.preventDefault();
    if (pending && !skip) return warn("sending");
    skip?.();
    const parameters = new FormData(form, event.submitter);
    (what === "move" ? send(form, parameters) : open(what, parameters)).catch(() => warn("offline"));
  });

  document.addEventListener("click", (event) => {
    const control = event.target.closest("[data-get], [data-open]");
    if (control) event.preventDefault();
    // The second half of a double click could land on the next board, whose step is valid.
    if (event.detail > 1 && !control && event.target.closest("#board .felt")) return event.preventDefault();
    if (skip) return event.target.closest(".felt") && skip();
    if (event.target.matches("input[readonly]")) event.target.select();
    if (control) (control.dataset.open ? open(control.dataset.open) : get(control)).catch(() => warn("offline"));
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    if (event.repeat && !dialog.open) return;
    if (skip) return skip();
    const scope = dialog.open ? dialog : byId("page");
    const control = scope.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
    if (pending) return;
    control?.focus();
    control?.click();
  });

  remember();
  return { refresh, open };
}
