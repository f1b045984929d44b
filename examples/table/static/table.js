// What both games show, and how a tap becomes a move.
import { $, h, recall, remember, translate, update, write } from "./dom.js";
import { openLine } from "./line.js";
import * as pearls from "./pearls.js";
import * as whistle from "./whistle.js";
import { language, say, title } from "./words.js";

const REST = 500; // For so many milliseconds, a second tap in one place is part of a double tap.
const query = `?language=${language}`;
const table = {}; // The latest of all that the server has sent.
let story = []; // The sentences of each move that is told, the latest last.
let unanswered = 0; // How many of our moves are on their way.
let lastTap = null, nextTap = null; // The labels of the button that sent them, and of one tapped since.
let resting = null; // A selector for the buttons that a double tap would hit.
let moveInDoubt = false, deadline, noticeTimer, restTimer, slowTimer;

const game = () => ({ pearls, whistle })[table.view.game];
const isAway = (seat) => !table.present[seat] && !table.bots.includes(seat);
const labelOf = (button) => button.getAttribute("aria-label") ?? button.textContent;

function notify(text, milliseconds = 4000) {
  write("#notice", text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => write("#notice", ""), milliseconds);
}

// Its room is fixed, so a long text gets smaller letters.
function showStatus(text) {
  const status = $("#status");
  if (status.textContent === text) return;
  write("#status", text);
  status.style.fontSize = "";
  for (let percent = 95; percent >= 75 && status.scrollHeight > status.clientHeight; percent -= 5) {
    status.style.fontSize = `${percent}%`;
  }
}

function receive(message) {
  if (message.error) {
    notify(message.explanation ?? say[message.code] ?? say.failed);
    nextTap = null;
    unanswered = Math.max(0, unanswered - 1);
    return;
  }
  Object.assign(table, message);
  if (message.earlier) story = message.earlier;
  if (!message.view) return;
  deadline = message.seconds_left !== null && Date.now() + 1000 * message.seconds_left;
  if (message.news) story = [...story.slice(-29), message.story];
  if (message.yours) notify("");
  if (moveInDoubt) notify(say.lostMove, 8000);
  moveInDoubt = false;
  $("#board").disabled = false;
  draw();
  if ($("#help").hidden) introduce();
  if (message.yours && --unanswered === 0 && nextTap) {
    const button = [...$("#board").elements].find((each) => labelOf(each) === nextTap);
    nextTap = null;
    if (button?.dataset.sends) move(button);
  }
}

function lost(code) {
  moveInDoubt ||= unanswered > 0;
  unanswered = 0;
  nextTap = null;
  $("#board").disabled = true;
  notify("");
  $("#offer").hidden = true;
  showStatus({ 4404: say.noGame, 4500: say.damaged }[code] ?? say.lost);
}

// The rules open by themselves the first time. A link's key stays the same when its players play again.
function introduce() {
  const key = `introduced ${location.pathname.split("/").pop()}`;
  document.title = `${table.names[table.view.viewer] ?? say.watching} · ${title(table.variant.name)}`;
  write("#title", title(table.variant.name));
  write("#summary", table.summary);
  write("#taps", table.view.viewer !== null && game().taps);
  $("#help").hidden = false;
  $("dialog").onclose = () => remember(key, true);
  if (!recall(key) && !table.view.result) $("dialog").showModal();
}

function draw() {
  const { view, names } = table;
  const secondsLeft = deadline ? Math.max(0, Math.ceil((deadline - Date.now()) / 1000)) : null;
  const board = h("div", {}, game().board(table, story, secondsLeft));
  for (const button of resting ? board.querySelectorAll(resting) : []) button.ariaDisabled = "true";
  $("main").dataset.game = view.game;
  $("#end").hidden = !view.result;
  $("#end").inert = Boolean(resting); // It appears where the winning card was tapped.
  offerBot();
  showStatus(table.prompt);
  update($("#board"), [...board.children]);
  update($("#seats"), names.map(seatCard));
  update($("#story"), story.map((sentences) => h("li", {}, sentences.join(" "))).reverse());
}

// A game in turns cannot go on without the player who must move, so that offer stands at the top.
function offerBot() {
  const { view, names, to_act: [seat, ...others] } = table;
  $("#offer").hidden = seat === undefined || others.length || deadline || view.viewer === null || !isAway(seat);
  $("#offer").dataset.seat = seat;
  write("#offer", say.offerBot(names[seat]));
}

function seatCard(name, seat) {
  const { view, bots } = table, isBot = bots.includes(seat), away = isAway(seat);
  return h("li", {},
    h("b", {}, name),
    h("small", {}, seat === view.viewer ? say.you : isBot ? say.bot : away ? say.away : ""),
    game().seat(table, seat),
    away && view.viewer !== null && !view.result && h("button", { "data-seat": seat }, say.seatBot));
}

function move(button) {
  const actions = JSON.parse(button.dataset.sends);
  // With the version that the player was looking at, the server can tell a move that comes too late.
  for (const action of actions) send({ action, seen: table.version });
  unanswered = actions.length;
  lastTap = labelOf(button);
  clearTimeout(slowTimer);
  slowTimer = setTimeout(() => unanswered && notify(say.sending, 6000), 1000);
}

function rest(selector) {
  resting = selector;
  clearTimeout(restTimer);
  if (selector) restTimer = setTimeout(rest, REST, null);
  if (!$("#board").disabled) draw();
}

$("#board").onclick = ({ target }) => {
  const button = target.closest("[data-sends]");
  if (!button || button.ariaDisabled || $("#board").disabled) return;
  // What a tap means can depend on the answer to the one before, so it waits for that answer.
  if (!unanswered) move(button);
  else if (labelOf(button) !== lastTap) nextTap = labelOf(button);
  // A second Enter must not find a button that has come to mean something else. The heap is left
  // out, since there it does what one would expect: it stows the tile or puts it back.
  if (!button.closest(".heap")) $("#status").focus({ preventScroll: true });
  rest(`[data-place="${button.dataset.place}"]`);
};
$("dialog form").onsubmit = () => rest("button");
$("main").onclick = ({ target }) => target.dataset.seat && send({ bot: Number(target.dataset.seat) });
$("#help").onclick = () => $("dialog").showModal();

translate();
showStatus(say.connecting);
$("#story").ariaLabel = say.story;
$("#end form").action = `${location.pathname}/again${query}`;
$("#replay").href = `${location.pathname}/replay${query}`;
$("#lobby").href = `/${query}`;
setInterval(() => deadline && !$("#board").disabled && draw(), 500);
const send = openLine(location.origin.replace("http", "ws") + location.pathname + query, receive, lost);
