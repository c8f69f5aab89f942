// The table, with Python in a worker behind it. The browser keeps the game.
withPython("examples.web_table.solo", async (python) => {
  const { sit } = await import("./table.js");
  const game = keeper("nostra-game"), PENDING_MOVE = "nostra-move";
  store("nostra-language", document.documentElement.lang); // For the manual's link to this page.
  let queue = Promise.resolve();

  async function askPython(what, query) {
    const answer = await python(what, query, game.get(), document.documentElement.lang)
      .catch((text) => ({ status: 500, text }));
    if (answer.kept) game.set(answer.kept);
    if (answer.kept || what === "move") store(PENDING_MOVE, "");
    return answer;
  }

  // One at a time, so that each question is about the latest game.
  function ask(what, parameters = {}) {
    const query = String(new URLSearchParams(parameters));
    // A reload may come before the answer. But the move must meet the game that it was made in.
    if (what === "move" && stored("nostra-game") === game.get()) store(PENDING_MOVE, query);
    return (queue = queue.then(() => askPython(what, query)));
  }

  if (stored(PENDING_MOVE)) await ask("move", stored(PENDING_MOVE));
  const { open, refresh } = sit(ask);
  addEventListener("storage", refresh); // Another tab has moved.
  await open("board");
});
