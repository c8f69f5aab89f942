// The table, with Python in a worker behind it. The browser keeps the game.
// It is no module, so that it can say what is wrong even in a page opened as a file.
const GAME = "nostra-game", PENDING_MOVE = "nostra-move", PATIENCE_MS = 120000;
const starting = document.getElementById("starting");
const { pyodide, rules, failed } = starting.dataset;
// While the browser's storage is full or blocked, the game lives in `kept` alone.
let kept = "", isSaved = true, queue = Promise.resolve();

function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function store(key, text) {
  try {
    text ? localStorage.setItem(key, text) : localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

async function start() {
  const { sit } = await import("./table.js");
  const worker = new Worker(`worker.js?pyodide=${encodeURIComponent(pyodide)}`, { type: "module" });
  await new Promise((resolve, reject) => {
    setTimeout(reject, PATIENCE_MS, "timeout");
    worker.onerror = (event) => reject(event.message ?? "worker.js");
    worker.onmessage = ({ data }) => {
      if (data.error) return reject(data.error);
      starting.querySelector("progress").value = data.progress;
      if (data.ready) resolve();
    };
  });

  async function askWorker(what, query) {
    if (isSaved) kept = stored(GAME) ?? kept; // Another tab may have moved.
    const { port1, port2 } = new MessageChannel();
    worker.postMessage([what, query, kept, document.documentElement.lang, rules], [port2]);
    const answer = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    if (answer.kept) {
      kept = answer.kept;
      isSaved = store(GAME, kept);
      document.getElementById("unsaved").hidden = isSaved;
    }
    if (answer.kept || what === "move") store(PENDING_MOVE, "");
    return answer;
  }

  // One at a time, so that each question is about the latest game.
  function ask(what, parameters = {}) {
    const query = String(new URLSearchParams(parameters));
    if (what === "move" && isSaved) store(PENDING_MOVE, query); // A reload may come before the answer.
    return (queue = queue.then(() => askWorker(what, query)));
  }

  if (stored(PENDING_MOVE)) await ask("move", stored(PENDING_MOVE));
  const { open, refresh } = sit(ask);
  addEventListener("storage", refresh); // Another tab has moved.
  await open("board");
}

start().catch((error) => {
  starting.querySelector("h1").textContent = failed;
  starting.querySelector("progress").replaceWith(String(error).slice(-200));
});
