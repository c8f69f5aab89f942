// The manual's Play page and score pad have no server. For them, this script starts Python in a
// worker and stores the game in the browser. It is not an ES module, because browsers block those
// on file:// and we want to show an error there.
const SLOW_START_MS = 30000;
const starting = document.getElementById("starting"), again = starting.querySelector("button");
again.addEventListener("click", () => location.reload());
// We never give up on a slow start, but a download can also stall for ever.
const slowStart = setTimeout(offerToTryAgain, SLOW_START_MS, starting.dataset.slow);

function offerToTryAgain(why) {
  starting.querySelector("h1").textContent = why;
  again.hidden = false;
}

function sayItFailed(error) {
  clearTimeout(slowStart);
  offerToTryAgain(starting.dataset.failed);
  starting.querySelector("p").textContent = String(error).slice(-200);
  document.getElementById("page").replaceChildren(starting);
}

// Start Python in a web worker and import `module`. When it is ready, call `main` with one
// argument, an async function. That function passes its arguments to the Python function
// `module.answer`, and returns the result.
function withPython(module, main) {
  new Promise((resolve, reject) => {
    const query = new URLSearchParams({ pyodide: starting.dataset.pyodide, module });
    const worker = new Worker(`worker.js?${query}`, { type: "module" });
    worker.onerror = (event) => reject(event.message ?? "worker.js");
    worker.onmessage = ({ data }) => {
      if (data.error) return reject(data.error);
      starting.querySelector("progress").value = data.progress;
      if (data.ready) resolve((...values) => call(worker, values));
    };
  }).then(main).catch(sayItFailed);
}

function call(worker, values) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(values, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data));
  });
}

// Return an object whose `get` and `set` keep a text in the browser's storage. If the storage is
// full or blocked, the text stays in memory and the page shows a warning.
function keeper(key) {
  let text = "", isSaved = true;
  return {
    get() {
      if (isSaved) text = stored(key) ?? text; // Another tab may have changed it.
      return text;
    },
    set(changed) {
      if (changed === text) return;
      isSaved = store(key, (text = changed));
      document.getElementById("unsaved").hidden = isSaved;
    },
    // Call `redraw` when another tab changes this text, or clears the whole storage.
    watch(redraw) {
      addEventListener("storage", (event) => [key, null].includes(event.key) && redraw());
    },
  };
}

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
