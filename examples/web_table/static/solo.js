// The table, with Python in a worker behind it. The browser keeps the game.
// It is no module, so that it can say what is wrong even in a page opened as a file.
const KEY = "nostra-game", PATIENCE_MS = 120000;
const starting = document.getElementById("starting");
const { pyodide, rules, failed } = starting.dataset;
let kept = "";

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

  async function ask(what, parameters = {}) {
    // Where storage is blocked, the game lasts as long as the page.
    try { kept = localStorage.getItem(KEY) ?? kept; } catch {}
    const { port1, port2 } = new MessageChannel(), query = String(new URLSearchParams(parameters));
    worker.postMessage([what, query, kept, document.documentElement.lang, rules], [port2]);
    const answer = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    kept = answer.kept ?? kept;
    try { if (answer.kept && !["board", "lobby"].includes(what)) localStorage.setItem(KEY, kept); } catch {}
    return answer;
  }

  const { open, refresh } = sit(ask);
  addEventListener("storage", refresh); // Another tab has moved.
  await open("board");
}

start().catch((error) => {
  starting.querySelector("h1").textContent = failed;
  starting.querySelector("progress").replaceWith(String(error).slice(-200));
});
