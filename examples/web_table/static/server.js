// The table, with a server behind it.
import { sit } from "./table.js";

const TIMEOUT_MS = 8000, SILENCE_MS = 40000;
const language = document.documentElement.lang;

async function ask(what, parameters = {}) {
  if (what === "lobby") return leaveFor(`/?language=${language}`);
  const body = new URLSearchParams(parameters), signal = AbortSignal.timeout(TIMEOUT_MS);
  const url = `${location.pathname}${what === "move" ? "" : `/${what}`}?language=${language}`;
  const response = ["move", "rematch", "handover"].includes(what)
    ? await fetch(url, { method: "POST", body, signal, redirect: what === "move" ? "manual" : "follow" })
    : await fetch(`${url}&${body}`, { signal });
  if (response.redirected) return leaveFor(response.url);
  // A proxy's error is a whole page, which is no sentence to show.
  const isOurs = response.status < 400 || response.headers.get("content-type")?.startsWith("text/plain");
  return { status: response.status, text: isOurs ? await response.text() : `HTTP ${response.status}` };
}

function leaveFor(address) {
  location.href = address;
  return { status: 204, text: "" };
}

const { refresh } = sit(ask);
let changes, watchdog;

// A browser allows a site only six connections, so a hidden tab gives its own up.
function listen() {
  changes?.close();
  clearTimeout(watchdog);
  if (document.hidden) return;
  changes = new EventSource(`${location.pathname}/events`);
  const expect = (ms) => () => {
    refresh();
    clearTimeout(watchdog);
    watchdog = setTimeout(listen, ms);
  };
  changes.onmessage = expect(SILENCE_MS);
  changes.onerror = expect(3000);
  watchdog = setTimeout(changes.onerror, TIMEOUT_MS);
}

document.addEventListener("visibilitychange", listen);
listen();
