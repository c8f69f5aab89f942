// For every page of the server: times in the reader's zone, and links to copy.
for (const time of document.querySelectorAll("time")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copied) return;
  target.parentElement.querySelector("input").select();
  // navigator.clipboard is missing without HTTPS, as in a home network.
  if (document.execCommand("copy")) target.textContent = target.dataset.copied;
});

// A page that comes back from the browser's memory would list old games, and start none.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
