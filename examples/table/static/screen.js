// What both games show: the prompt, notices, the seats, the story and the end.
import { $, h, update, write } from "./dom.js";
import * as pearls from "./pearls.js";
import { cut } from "./picture.js";
import { told } from "./story.js";
import * as whistle from "./whistle.js";
import { language, say, title } from "./words.js";

export const gameOf = ({ view }) => ({ pearls, whistle })[view.game];
const listed = (seats, names) => new Intl.ListFormat(language).format(seats.map((seat) => names[seat]));

// Its room is fixed, so a long text gets smaller letters.
function fit(element) {
  element.style.fontSize = "";
  for (let percent = 95; percent >= 75 && element.scrollHeight > element.clientHeight; percent -= 5) {
    element.style.fontSize = `${percent}%`;
  }
}

function show(selector, text) {
  if ($(selector).textContent === text) return;
  write(selector, text);
  fit($(selector));
}

export const showStatus = (text) => show("#status", text);
addEventListener("resize", () => document.querySelectorAll("header p").forEach(fit));

let noticeTimer;
export function notify(text, milliseconds = 4000) {
  show("#notice", text);
  $("#notice").className = "";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => write("#notice", ""), milliseconds);
}

export function showHint(hint) {
  notify(hint?.reason ?? say.noHint, 15_000);
  $("#notice").className = "hint";
}

export function showRules(table) {
  const { view, names, variant } = table;
  document.title = `${names[view.viewer] ?? say.watching} · ${title(variant.name)}`;
  write("#title", title(variant.name));
  const counted = view.game === "whistle" ? say.appleCount : say.points, starts = variant.head_start ?? [];
  const ahead = names.flatMap((name, seat) => starts[seat] ? say.startsAhead(name, counted(starts[seat])) : []);
  write("#summary", [...ahead, table.summary].join(" "));
  write("#taps", view.viewer !== null && gameOf(table).taps);
}

// `mark` is called with each button of the board.
export function draw(table, mark) {
  const { view, names, over, awaited, in_next_game } = table, plays = view.viewer !== null && !over;
  const board = h("div", {}, gameOf(table).board(table));
  board.querySelectorAll("button").forEach(mark);
  $("main").dataset.game = view.game;
  $("#board").disabled = awaited.length > 0;
  $("#end").hidden = !over;
  $("#help").hidden = false;
  $("#hint").hidden = !(plays && table.hints);
  $("#hint").disabled = !view.legal_actions.length || awaited.length > 0;
  offerBot(table, plays);
  const next = in_next_game.length ? ` ${say.inNextGame(listed(in_next_game, names))}` : "";
  showStatus(awaited.length ? say.awaiting(listed(awaited, names)) : table.prompt + next);
  update($("#board"), [...board.children]);
  update($("#me"), view.viewer === null ? [] : [cut("piglet", view.viewer), ownScore(table)]);
  update($("#seats"), names.map((_, seat) => seatCard(table, seat)));
  update($("#story"), table.story.map((entry) => h("li", {}, told(entry, names))).reverse());
}

function offerBot({ view, names, bots, overdue }, plays) {
  const replaced = bots.includes(view.viewer), seat = overdue.find((seat) => seat !== view.viewer);
  $("#offer").hidden = !plays || (!replaced && seat === undefined);
  $("#offer").dataset.asks = JSON.stringify(replaced ? { here: true } : { bot: seat });
  write("#offer", replaced ? say.takeBack : say.offerBot(names[seat]));
}

function ownScore(table) {
  const game = gameOf(table), { view, names } = table;
  return h("p", {}, h("b", {}, game.score(table, view.viewer)), h("small", {}, game.progress?.(table) ?? names[view.viewer]));
}

function seatCard(table, seat) {
  const { view, names, bots, present } = table, game = gameOf(table);
  return h("li", {},
    cut("piglet", seat),
    h("p", {},
      h("b", {}, names[seat]), " ",
      h("small", {}, seat === view.viewer ? say.you : bots.includes(seat) ? say.bot : present[seat] ? "" : say.away),
      h("span", { class: "score" }, game.score(table, seat))),
    game.belongings?.(table, seat));
}
