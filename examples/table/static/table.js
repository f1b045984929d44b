// The connection, and what both games show. The server's `legal_actions` decide what can be pressed.
import { $, h, update } from "./dom.js";
import * as pearls from "./pearls.js";
import * as whistle from "./whistle.js";

const table = {}; // The latest of all that the server has sent.
let socket, deadline, noticeTimer;

function connect() {
  socket = new WebSocket(location.origin.replace("http", "ws") + location.pathname);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code, reason }) => {
    $("#board").disabled = true;
    $("#status").textContent = code >= 4000 ? reason : "Connection lost. Trying again…";
    if (code < 4000) setTimeout(connect, 1000);
  };
}

function receive(message) {
  if (message.error) {
    const late = ["stale", "wrong_phase", "no_tile", "game_over"].includes(message.code);
    $("#notice").textContent = late ? "Too late! It costs you nothing." : message.error;
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => $("#notice").replaceChildren(), 2500);
    return;
  }
  Object.assign(table, message);
  if (!message.view) return;
  deadline = message.seconds_left && Date.now() + 1000 * message.seconds_left;
  const [first] = message.events;
  if (message.view.phase !== "tidy") table.claim = null;
  if (first?.event === "claimed") table.claim = first;
  // A list of who dug what, and where, would do the players' remembering for them.
  const digging = message.view.phase === "search" && first?.event !== "readied";
  if (message.story.length && !digging) $("#story").prepend(h("li", {}, message.story.join(" ")));
  $("#story").children[30]?.remove();
  $("#board").disabled = false;
  draw();
}

function draw() {
  const { view, names, present } = table;
  const game = { pearls, whistle }[view.game];
  const winners = view.result?.winners.map((seat) => names[seat]);
  const status = winners
    ? `${winners.join(" and ")} ${winners.length > 1 ? "win" : "wins"}!`
    : game.status(table);
  if ($("#status").textContent !== status) $("#status").textContent = status;
  document.title = `${names[view.viewer] ?? "Watching"} · ${table.variant.name}`;
  update($("#board"), game.board(table, Math.max(0, Math.ceil((deadline - Date.now()) / 1000))));
  update($("#seats"), names.map((name, seat) => h("li", {},
    h("b", {}, name),
    h("small", {}, seat === view.viewer ? "you" : present[seat] ? "" : "away"),
    game.seat(table, seat))));
}

$("#board").onclick = ({ target, detail }) => {
  if (detail > 1 && table.view.game === "whistle") return; // A double click is one move.
  // Say what the player was looking at, so that the server can drop a move that comes too late.
  const when = table.view.game === "pearls" ? { round: table.view.round } : { after: table.moves };
  for (const action of JSON.parse(target.closest("[data-sends]")?.dataset.sends ?? "[]")) {
    socket.send(JSON.stringify({ action, ...when }));
  }
};

setInterval(() => deadline && !$("#board").disabled && draw(), 500);
connect();
