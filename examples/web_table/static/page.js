// Every page loads this script. It shows times in the reader's time zone, and copies links on
// request.
for (const time of document.querySelectorAll("time")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.copied) return;
  target.parentElement.querySelector("input").select();
  // We cannot use navigator.clipboard, because it needs HTTPS and a home network may have none.
  if (document.execCommand("copy")) target.textContent = target.dataset.copied;
});

// Reload a page that the Back button restores from the cache. Its list of games would be stale. Its
// form would also keep its one-time token, and so lead to the last game instead of a new one.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
