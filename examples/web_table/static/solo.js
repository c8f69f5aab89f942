// This script connects the table to Python in a worker, and stores the game in the browser.
withPython("examples.web_table.solo", async (python) => {
  const { sit } = await import("./table.js");
  const game = keeper("nostra-game"), PENDING_MOVE = "nostra-move";
  // Store this page's language, so that the manual's Play page redirects to the same language next
  // time.
  store("nostra-language", document.documentElement.lang);
  let queue = Promise.resolve();

  async function askPython(what, query) {
    const answer = await python(what, query, game.get(), document.documentElement.lang)
      .catch((text) => ({ status: 500, text }));
    if (answer.kept) game.set(answer.kept);
    if (answer.kept || what === "move") store(PENDING_MOVE, "");
    return answer;
  }

  // Requests are handled one at a time, so that each sees the latest game.
  function ask(what, parameters = {}) {
    const query = String(new URLSearchParams(parameters));
    // Store the move, so that it can be sent again if the page reloads before the answer comes. We
    // skip this if the stored game is out of date, which happens when a save has failed.
    if (what === "move" && stored("nostra-game") === game.get()) store(PENDING_MOVE, query);
    return (queue = queue.then(() => askPython(what, query)));
  }

  if (stored(PENDING_MOVE)) await ask("move", stored(PENDING_MOVE));
  const { open, refresh, resumeTheReview } = sit(ask);
  game.watch(refresh);
  await open("board");
  resumeTheReview();
});
