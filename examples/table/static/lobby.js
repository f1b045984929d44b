// The form for a new game, and the links of the games that were made in this browser.
import { $, h, translate, write } from "./dom.js";
import { recall, remember } from "./storage.js";
import { language, say, title } from "./words.js";

const form = $("form"), submit = $("form .go"), SEATS = [0, 1, 2, 3];
let games = []; // The latest first.

function changeGames(change) {
  games = change(recall("games") ?? games); // Another tab may have made one meanwhile.
  remember("games", games);
  $("#links").replaceChildren(...games.map(gameCard));
}

function gameCard({ variant, time, links }) {
  const forget = h("button", {}, say.forget);
  forget.onclick = () => confirm(say.reallyForget) && changeGames((all) => all.filter((game) => String(game.links) !== String(links)));
  return h("section", {},
    h("h2", {}, title(variant)),
    h("small", {}, new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })),
    h("p", {}, say.sendLinks),
    links.map(linkRow),
    forget);
}

// A link names no language, since each player has their own.
function linkRow([name, path]) {
  const url = location.origin + path, link = h("a", { href: path, target: "_blank" }, url);
  const share = h("button", {}, navigator.share ? say.share : say.copy);
  // Without TLS a browser has neither navigator.share nor navigator.clipboard.
  function copy() {
    getSelection().selectAllChildren(link);
    if (document.execCommand("copy")) share.textContent = say.copied;
  }
  const unlessCancelled = ({ name }) => name !== "AbortError" && copy();
  share.onclick = navigator.share ? () => navigator.share({ url }).catch(unlessCancelled) : copy;
  return h("div", { class: "link" }, h("b", {}, name ?? say.spectators), share, link);
}

function playerRow(seat) {
  const number = seat + 1;
  const name = h("input", { name: `name${seat}`, maxlength: 20, required: number <= 2, placeholder: number > 2 && say.optional });
  const level = h("select", { name: `level${seat}`, "aria-label": say.whoPlays(number) },
    new Option(say.person, ""), Object.entries(say.levels).map(([level, text]) => new Option(text, level)));
  level.onchange = () => {
    if (["", say.botName(number)].includes(name.value)) name.value = level.value ? say.botName(number) : "";
  };
  return h("div", { class: "player" },
    h("label", { class: "field" }, say.player(number), name),
    level, h("select", { name: `ahead${seat}`, "aria-label": say.headStartFor(number) }));
}

function showVariant() {
  const { apples_to_win } = rules[form.variant.value];
  const [numbers, counted] = apples_to_win ? [[...Array(apples_to_win).keys()], say.appleCount] : [[0, 1, 2, 3, 5, 8, 12], say.points];
  write("#summary", summaries[form.variant.value]);
  for (const select of SEATS.map((seat) => form[`ahead${seat}`])) {
    const chosen = Number(select.value);
    select.replaceChildren(...numbers.map((n) => new Option(n ? say.ahead(counted(n)) : say.noHeadStart, n, false, n === chosen)));
  }
}

const draft = () => Object.fromEntries(new FormData(form));

function restore(values) {
  form.variant.value = values.variant;
  showVariant();
  for (const [name, value] of Object.entries(values)) form[name].value = value;
  form.hints.checked = "hints" in values;
}

const ask = (path, options) => fetch(path, { ...options, signal: AbortSignal.timeout(15_000) })
  .then((response) => response.json())
  .catch(() => ({ error: true, code: "noServer" }));

form.onsubmit = async (event) => {
  event.preventDefault();
  submit.disabled = true;
  const values = draft(), { variant } = values;
  const column = (field) => SEATS.filter((seat) => values[`name${seat}`].trim()).map((seat) => values[field + seat].trim());
  const names = column("name"), levels = column("level"), bots = [...names.keys()].filter((seat) => levels[seat]);
  const order = { variant, names, bots, levels: levels.filter(Boolean), head_start: column("ahead").map(Number), hints: form.hints.checked };
  const answer = await ask("/games", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(order),
  });
  setTimeout(() => { submit.disabled = false; }, 1000); // The answer may be quicker than a double click.
  write("#notice", answer.error && (say[answer.code] ?? say.badNames));
  if (answer.error) return;
  const seats = names.map((name, seat) => [name, answer.seats[seat]]).filter((_, seat) => !bots.includes(seat));
  changeGames((all) => [{ variant, time: Date.now(), links: [...seats, [null, answer.spectator]] }, ...all]);
  setTimeout(() => $("#links").scrollIntoView({ behavior: "smooth" }), 400); // Nor must it hit a link.
};

translate(draft);
$("#players").append(...SEATS.map(playerRow));
changeGames((all) => all);
const [summaries, rules] = await Promise.all([ask(`/summaries?language=${language}`), ask("/rules")]);
if (summaries.error || rules.error) {
  write("#notice", say.noServer);
} else {
  form.variant.append(...Object.keys(summaries).map((name) => new Option(title(name), name)));
  form.variant.onchange = showVariant;
  if (history.state?.variant) restore(history.state);
  else showVariant();
  submit.disabled = false;
}
