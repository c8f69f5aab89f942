// This client lets a simple TypeScript bot play against Nostra's medium bot. It starts `nostra
// engine` as a child process, and calls it with JSON-RPC. It contains no rule of the game.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Action, Methods, View } from "./nostra.js";

const engine = spawn("nostra", ["engine"], { stdio: ["pipe", "pipe", "inherit"] });
engine.on("error", () => {
  console.error("Cannot start `nostra engine`. Is the package installed, and on the PATH?");
  process.exit(1);
});
const answers = createInterface(engine.stdout)[Symbol.asyncIterator]();
let id = 0;

async function call<M extends keyof Methods>(
  method: M,
  params: Methods[M]["params"],
): Promise<Methods[M]["result"]> {
  engine.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params }) + "\n");
  const answer = JSON.parse((await answers.next()).value);
  if (answer.error) throw new Error(answer.error.message);
  return answer.result;
}

// The bot plays its oldest brother and claims "older". It picks the special that is most likely to
// win the round.
async function ourBot(game: number, view: View): Promise<Action> {
  if (view.phase !== "special") return view.legal_actions.at(-2)!;
  let best: { action: Action; chance: number } = { action: "pass", chance: 0 };
  for (const action of [...view.legal_actions].reverse()) {
    const { outcomes } = await call("forecast", { game, viewer: view.viewer, action });
    const wins = outcomes.filter(({ verdict }) => verdict.winner === view.viewer);
    const chance = wins.reduce((sum, outcome) => sum + outcome.chance, 0);
    if (chance > best.chance) best = { action, chance };
  }
  return best.action;
}

let { game, step, to_act } = await call("new", { rules: { max_rounds: 200 } });
while (to_act !== null) {
  const { view } = await call("view", { game, viewer: to_act });
  const action = to_act === 0
    ? await ourBot(game, view)
    : (await call("bot", { game, viewer: to_act, level: "medium" })).action;
  ({ step, to_act } = await call("play", { game, player: to_act, action, step }));
}
const { lines } = await call("narrate", { game, viewer: 0, names: ["TypeScript", "Python"] });
console.log(lines.join("\n"));
engine.stdin.end();
