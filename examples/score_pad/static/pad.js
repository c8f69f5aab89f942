// Python renders each page. This script shows that page, and stores the game.
withPython("examples.score_pad.page", async (python) => {
  const game = keeper("nostra-pad");
  let queue = Promise.resolve();

  async function show(query) {
    const { text, kept } = await python(query, game.get(), document.documentElement.lang);
    game.set(kept);
    document.getElementById("page").innerHTML = text;
    document.querySelector("#page h1").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  // Taps are handled one at a time, so that each sees the latest game.
  const tap = (query) => (queue = queue.then(() => show(query)).catch(sayItFailed));

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    tap(String(new URLSearchParams(new FormData(event.target, event.submitter))));
  });
  // We ignore the second half of a double tap, which would otherwise answer the next question.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button:not([name=undo])")) event.preventDefault();
  });
  addEventListener("storage", () => tap("")); // Redraw when another tab changes the game.
  await tap("");
});
