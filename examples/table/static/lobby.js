import { $, h, recall, remember, translate, write } from "./dom.js";
import { language, say, title } from "./words.js";

const form = $("form"), submit = $("form .go");
let games = []; // Those that were made in this browser, the latest first.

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
    links.map(([name, path]) => {
      const href = `${path}?language=${language}`;
      return h("p", {}, h("b", {}, name ?? say.spectators), h("a", { href, target: "_blank" }, location.origin + href));
    }),
    forget);
}

function playerRow(number) {
  const name = h("input", { name: "name", maxlength: 20, required: number <= 2, placeholder: number > 2 && say.optional });
  const bot = h("input", { type: "checkbox", "aria-label": say.botFor(number) });
  bot.onchange = () => {
    if (["", say.botName(number)].includes(name.value)) name.value = bot.checked ? say.botName(number) : "";
  };
  return h("div", { class: "player" },
    h("label", { class: "field" }, say.player(number), name), h("label", {}, bot, ` ${say.bot}`));
}

const ask = (path, options) => fetch(path, { ...options, signal: AbortSignal.timeout(15_000) })
  .then((response) => response.json())
  .catch(() => ({ error: true, code: "noServer" }));

form.onsubmit = async (event) => {
  event.preventDefault();
  submit.disabled = true;
  const players = [...document.querySelectorAll(".player")]
    .map((row) => ({ name: row.querySelector("input").value.trim(), bot: !!row.querySelector(":checked") }))
    .filter(({ name }) => name);
  const variant = form.variant.value, names = players.map(({ name }) => name);
  const bots = [...players.keys()].filter((seat) => players[seat].bot);
  const answer = await ask("/games", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ variant, names, bots }),
  });
  setTimeout(() => { submit.disabled = false; }, 1000); // The answer may be quicker than a double click.
  write("#notice", answer.error && (say[answer.code] ?? say.badNames));
  if (answer.error) return;
  const seats = names.map((name, seat) => [name, answer.seats[seat]]).filter((_, seat) => !bots.includes(seat));
  changeGames((all) => [{ variant, time: Date.now(), links: [...seats, [null, answer.spectator]] }, ...all]);
  setTimeout(() => $("#links").scrollIntoView({ behavior: "smooth" }), 400); // Nor must it hit a link.
};

translate();
$("#players").append(...[1, 2, 3, 4].map(playerRow));
changeGames((all) => all);
const summaries = await ask(`/summaries?language=${language}`);
if (summaries.error) {
  write("#notice", say.noServer);
} else {
  form.variant.append(...Object.keys(summaries).map((name) => new Option(title(name), name)));
  form.variant.onchange = () => write("#summary", summaries[form.variant.value]);
  form.variant.onchange();
  submit.disabled = false;
}
