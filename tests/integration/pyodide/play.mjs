// Plays from JavaScript, and prints what came of it. The argument is a folder with the packages.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.FS.mkdirTree("/packages");
pyodide.mountNodeFS("/packages", process.argv[2]);
pyodide.pyimport("sys").path.append("/packages");

const pr = pyodide.pyimport("piggyrules");
const render = pyodide.pyimport("piggyrules.render");
const plain = (value) => JSON.parse(pyodide.pyimport("json").dumps(pr.to_dict(value)));
const action = (data) => pr.action_from_dict(pyodide.toPy(data), "pearls");

const start = pr.new_game.callKwargs("pearls", 2, { seed: "mud", first_cards: null });
const moves = [
  action({ action: "claim", player: 0, slot: 0 }),
  action({ action: "ready", player: 0, keep: null }),
  pr.pearls.Ready(1, null),
];
const state = moves.reduce((before, move) => pr.apply(before, move).get(0), start);
const spectator = pr.view(state, null);
const log = pr.Log(start.setup, moves, null, pyodide.toPy({ note: null }));
const laid = pr.apply(pr.new_game("whistle", 2), pr.whistle.Lay(0, 3));

console.log(
  JSON.stringify({
    view: plain(spectator),
    viewReadBack: plain(pr.view_from_dict(pyodide.toPy(plain(spectator)), spectator.variant)),
    stateReadBack: plain(pr.state_from_dict(pyodide.toPy(plain(laid.get(0))))),
    actions: [pr.legal_actions(state, null).length, pr.legal_actions(laid.get(0), null).length],
    redacted: plain(pr.redact(laid.get(1), null).get(0)),
    seedLength: pr.new_game.callKwargs("pearls", 2, { seed: null }).setup.seed.length,
    log: pr.dump_log(log),
    text: render.to_text.callKwargs(spectator, { names: null, language: "de" }),
    page: render.to_html.callKwargs(log, { viewer: null }),
  }),
);
