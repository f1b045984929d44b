// What the server's messages change, and how a tap becomes a move.
import { $, translate } from "./dom.js";
import { openLine } from "./line.js";
import { load } from "./picture.js";
import { draw, gameOf, notify, showHint, showRules, showStatus } from "./screen.js";
import { recall, remember } from "./storage.js";
import { aside } from "./story.js";
import { language, say } from "./words.js";

const REST = 500; // For so many milliseconds, a second tap in one place is part of a double tap.
const INTRODUCED = `introduced ${location.pathname.split("/").pop()}`; // The key outlasts a rematch.
const table = { story: [] }; // The latest of all that the server has sent.
let connected = false;
let unanswered = 0; // How many of our moves are on their way.
let lastTap = null, nextTap = null; // The labels of the button that sent them, and of one tapped since.
let resting = null; // A selector for the buttons that a double tap would hit.
let advised = null; // What the button that a hint points to sends.
let moveInDoubt = false, deadline, restTimer, slowTimer;

const labelOf = (button) => button.getAttribute("aria-label") ?? button.textContent;
const sayIfHere = () => send({ here: !document.hidden && !$("#rules").open });

function receive(message) {
  if (message.error) {
    notify(message.explanation ?? say[message.code] ?? say.failed);
    nextTap = null;
    unanswered = Math.max(0, unanswered - 1);
  } else if (message.earlier) {
    const story = message.earlier.map((sentences, index) => ({ sentences, ...message.notes[index] }));
    Object.assign(table, message, { story });
  } else if ("hint" in message) {
    showHint(message.hint);
    advised = message.hint && JSON.stringify([message.hint.action]);
    redraw();
  } else if (message.view) {
    follow(message);
  }
}

function follow(message) {
  const { view, note } = message, before = table.view;
  const story = note ? [...table.story.slice(-29), { sentences: message.story, ...note }] : table.story;
  Object.assign(table, message, { story, stopped: message.stopped, over: Boolean(view.result ?? message.stopped) });
  deadline = message.seconds_left !== null && Date.now() + 1000 * message.seconds_left;
  const overtaken = advised && !view.legal_actions.some((action) => JSON.stringify([action]) === advised);
  if (message.yours || overtaken) {
    notify("");
    advised = null;
  }
  if (note?.lost_tile && note.seat === view.viewer) notify(aside(note, table.names), 15_000);
  if (moveInDoubt) notify(say.lostMove, 8000);
  moveInDoubt = false;

  const animate = connected && gameOf(table).animation?.(table), isFirst = !connected;
  connected = true;
  load(table.svg);
  // The tiles to keep appear where a finger may be coming down to dig.
  if (before?.phase === "search" && view.phase === "tidy") rest(`${resting ?? "#none"}, [data-place=keep]`);
  redraw();
  if (animate) animate();
  if (isFirst) arrive(!before);
  if (message.yours && --unanswered === 0 && nextTap) {
    const button = [...$("#board").elements].find((each) => labelOf(each) === nextTap);
    nextTap = null;
    if (button?.dataset.sends) move(button);
  }
}

// The rules open by themselves the first time.
function arrive(pageIsNew) {
  showRules(table);
  if (pageIsNew && !recall(INTRODUCED) && !table.over) $("#rules").showModal();
  sayIfHere();
}

function lost(code) {
  moveInDoubt ||= unanswered > 0;
  unanswered = 0;
  nextTap = null;
  connected = false;
  $("#board").disabled = $("#hint").disabled = $("#offer").hidden = true;
  notify("");
  showStatus({ 4404: say.noGame, 4500: say.damaged }[code] ?? say.lost);
}

function redraw() {
  if (!connected) return;
  table.secondsLeft = deadline ? Math.max(0, Math.ceil((deadline - Date.now()) / 1000)) : null;
  $("#end").inert = Boolean(resting); // It appears under the finger that made the last move.
  draw(table, (button) => {
    if (resting && button.matches(resting)) button.ariaDisabled = "true";
    if (button.dataset.sends === advised) button.classList.add("advised");
  });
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
  redraw();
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
$("#offer").onclick = () => send(JSON.parse($("#offer").dataset.asks));
$("#hint").onclick = () => send({ hint: true });
$("#help").onclick = () => {
  $("#give-up").hidden = $("#bot-for-me").hidden = table.view.viewer === null || table.over;
  $("#rules").returnValue = "";
  $("#rules").showModal();
  sayIfHere();
};
$("#give-up").onclick = () => confirm(say.reallyGiveUp);
$("#rules form").onsubmit = () => rest("button");
$("#rules").onclose = () => {
  remember(INTRODUCED, true);
  sayIfHere(); // This takes the seat back from a bot, so it must come first.
  const wish = $("#rules").returnValue; // The value of the button that closed it.
  if (wish) send({ [wish]: true });
};
$("#watch").onclick = () => {
  $("#replay iframe").src ||= `${location.pathname}/replay?language=${language}`;
  $("#replay").showModal();
};
document.onvisibilitychange = sayIfHere;

translate();
showStatus(say.connecting);
$("#story").ariaLabel = say.story;
$("#replay iframe").title = say.replay;
$("#end form").action = `${location.pathname}/again${location.search}`;
setInterval(() => deadline && redraw(), 500);
const address = `${location.origin.replace("http", "ws")}${location.pathname}?language=${language}&here=no`;
const send = openLine(address, receive, lost);
