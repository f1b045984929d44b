import { $, h } from "./dom.js";

function showLinks(links) {
  $("#links").replaceChildren(
    h("p", {}, "Send each player their own link. Whoever has a link has that seat."),
    ...links.map(([name, path]) => h("p", {}, h("b", {}, name),
      h("a", { href: path, target: "_blank" }, location.origin + path))),
  );
  $("#links").scrollIntoView();
}

$("form").onsubmit = async (event) => {
  event.preventDefault();
  const form = new FormData(event.target);
  const names = form.getAll("name").map((name) => name.trim()).filter(Boolean);
  const answer = await fetch("/games", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ variant: form.get("variant"), names }),
  }).then((response) => response.json(), () => ({ error: "The server does not answer." }));
  $("#notice").textContent = answer.error ?? "";
  if (answer.error) return;
  const links = [...names.map((name, seat) => [name, answer.seats[seat]]), ["Spectators", answer.spectator]];
  history.replaceState(links, ""); // So that a reload does not lose them.
  showLinks(links);
};

if (history.state) showLinks(history.state);
const variants = await (await fetch("/variants")).json();
$("select").append(...variants.map((name) => h("option", {}, name)));
