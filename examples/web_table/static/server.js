// This script connects the table to the server.
import { sit } from "./table.js";

const TIMEOUT_MS = 8000, LOOK_MS = 700, HIDDEN_LOOK_MS = 3000;
const POSTED = ["move", "rematch", "decline", "play-on", "cancel", "handover"], SLOW = ["hint", "review"];
const headers = { "Nostra-Language": document.documentElement.lang };

async function ask(what, parameters = {}) {
  if (what === "lobby") return leaveFor("/");
  const body = new URLSearchParams(parameters), url = location.pathname + (what === "move" ? "" : `/${what}`);
  const options = { headers, signal: SLOW.includes(what) ? null : AbortSignal.timeout(TIMEOUT_MS) };
  const response = POSTED.includes(what)
    ? await fetch(url, { ...options, method: "POST", body, redirect: what === "move" ? "manual" : "follow" })
    : await fetch(`${url}?${body}`, options);
  if (response.redirected) return leaveFor(response.url);
  // Our own errors are plain text. Any other error is probably a proxy's HTML page, so we show only
  // its status.
  const isOurs = response.status < 400 || response.headers.get("content-type")?.startsWith("text/plain");
  return { status: response.status, text: isOurs ? await response.text() : `HTTP ${response.status}.` };
}

function leaveFor(address) {
  location.href = address;
  return { status: 204, text: "" };
}

const { refresh, resumeTheReview } = sit(ask);
resumeTheReview();
// Drop the query, so that a reload does not animate the deal again.
history.replaceState(null, "", location.pathname + location.hash);

// We poll instead of keeping a connection open, because a browser allows only six connections to
// one site.
async function look() {
  await refresh();
  setTimeout(look, document.hidden ? HIDDEN_LOOK_MS : LOOK_MS);
}
setTimeout(look, LOOK_MS);
