// Python renders each page. This script shows that page, and stores the game.
withPython("examples.score_pad.page", async (python) => {
  const game = keeper("nostra-pad");
  let queue = Promise.resolve(), wakeLock = null, lastButton;

  async function show(form) {
    const query = String(new URLSearchParams(form));
    const { text, kept } = await python(query, game.get(), document.documentElement.lang);
    game.set(kept);
    // A browser drops a click if its button is replaced while it is pressed, so we wait a moment.
    for (let tries = 0; tries < 10 && document.querySelector("[data-repeats]:active"); tries++) {
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
    const hasUndone = document.activeElement.name === "undo";
    document.getElementById("page").innerHTML = text;
    (hasUndone && document.querySelector("[name=undo]:enabled") || document.querySelector("#page h1")).focus({ preventScroll: true });
    scrollTo(0, 0);
    await stayAwake();
  }

  // Keep the screen on during a game. A browser may refuse, and it ends the lock of a hidden page.
  async function stayAwake() {
    if (!document.querySelector("[data-is-running]")) return wakeLock?.release();
    if (wakeLock?.released !== false) wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
  }

  // Tasks run one at a time, so that each sees the latest game.
  const inTurn = (task) => (queue = queue.then(task).catch(sayItFailed));

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = new FormData(event.target, event.submitter);
    inTurn(() => {
      // Python ignores a tap on an outdated page. A button that may repeat means the same on the
      // next page, so its tap counts even if that page was not yet drawn.
      if (event.submitter.matches("[data-repeats]")) form.set("seen", document.querySelector("[name=seen]").value);
      return show(form);
    });
  });

  // We ignore the second half of a double tap, which would otherwise answer the next question. The
  // exception is a second tap on the same button, if that button may repeat.
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button, .controls a");
    if (!button) return;
    const isRepeat = button.matches("[data-repeats]") && button.name + button.value === lastButton;
    if (event.detail > 1 && !isRepeat) event.preventDefault();
    else lastButton = button.name + button.value;
  });

  document.addEventListener("visibilitychange", () => inTurn(stayAwake));
  game.watch(() => inTurn(() => show("")));
  await inTurn(() => show(""));
});
