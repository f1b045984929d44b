"use strict";
// Shows the frames that page.py drew. Only SVG from there is markup; the story stays text.
const byId = (id) => document.getElementById(id);
const { frames, shapes, texts } = JSON.parse(byId("film").textContent);
const last = frames.length - 1;
const SNAPSHOT_EVERY = 256;
const CHAPTER = 5000; // Moves in the story at once: a million would choke the browser.

function applyFrame(layers, frame) {
  for (let i = 2; i < frame.length; i += 2) layers[frame[i]] = frame[i + 1];
}

const snapshots = [];
const running = [];
frames.forEach((frame, move) => {
  applyFrame(running, frame);
  if (move % SNAPSHOT_EVERY === 0) snapshots.push(running.slice());
});

function layersAt(move) {
  const layers = snapshots[Math.floor(move / SNAPSHOT_EVERY)].slice();
  for (let n = move - (move % SNAPSHOT_EVERY) + 1; n <= move; n++) applyFrame(layers, frames[n]);
  return layers;
}

const svg = byId("table").firstElementChild;
const title = svg.querySelector("title");
const groups = running.map(() => document.createElementNS(svg.namespaceURI, "g"));
const story = byId("story");
let current = 0;
let drawn = [];
let timer = null;

function drawTable() {
  const layers = layersAt(current);
  layers.forEach((shape, index) => {
    if (shape !== drawn[index]) groups[index].innerHTML = shapes[shape].map((n) => texts[n]).join("");
  });
  drawn = layers;
  title.textContent = texts[frames[current][1]];
}

function markStory() {
  const start = current - (current % CHAPTER);
  if (story.start !== start) {
    story.start = start;
    story.replaceChildren(...frames.slice(start, start + CHAPTER).map((frame) =>
      Object.assign(document.createElement("li"), { textContent: texts[frame[0]] })));
  }
  story.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = story.children[current - start];
  line.setAttribute("aria-current", "step");
  // Not scrollIntoView, which on a phone would scroll the table out of sight.
  const above = line.offsetTop - story.scrollTop;
  if (above < 0 || above + line.offsetHeight > story.clientHeight) {
    story.scrollTop = line.offsetTop - story.clientHeight / 3;
  }
}

function show(move) {
  current = Math.max(0, Math.min(last, move));
  drawTable();
  markStory();
  byId("now").textContent = texts[frames[current][0]];
  byId("now").scrollTop = 0;
  byId("slider").value = current;
  byId("count").textContent = `${current} / ${last}`;
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", current === last);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playFrom(move) {
  show(move);
  if (current === last) return pause();
  byId("play").textContent = "Pause";
  const timeToRead = 500 + 18 * byId("now").textContent.length;
  timer = setTimeout(() => playFrom(current + 1), timeToRead / byId("speed").value);
}

function toggle() {
  if (timer === null) playFrom(current === last ? 0 : current + 1);
  else pause();
}

function go(move) {
  pause();
  show(move);
}

byId("first").onclick = () => go(0);
byId("back").onclick = () => go(current - 1);
byId("play").onclick = toggle;
byId("next").onclick = () => go(current + 1);
byId("last").onclick = () => go(last);
byId("slider").oninput = (event) => go(event.target.valueAsNumber);
story.onclick = (event) => {
  const index = [...story.children].indexOf(event.target);
  if (index >= 0) go(story.start + index);
};
document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
  const stride = event.shiftKey ? 10 : 1;
  const moves = { ArrowLeft: current - stride, ArrowRight: current + stride, Home: 0, End: last };
  if (event.key in moves) go(moves[event.key]);
  else if (event.key === " " && !event.target.matches("button, summary")) toggle();
  else return;
  event.preventDefault();
};

svg.replaceChildren(title, ...groups);
document.body.style.setProperty("--aspect", svg.viewBox.baseVal.width / svg.viewBox.baseVal.height);
story.style.setProperty("--digits", String(last).length);
show(0);
