"use strict";
// Shows the frames that page.py drew. Only SVG from there is markup; the story stays text.
// It has no words of its own, since the page may be in any language.
const byId = (id) => document.getElementById(id);
const { frames, shapes, texts, sections, marks } = JSON.parse(byId("film").textContent);
const last = frames.length - 1;
const SNAPSHOT_EVERY = 256;
const CHAPTER = 5000; // Moves in the story at once: a million would choke the browser.
const LINK_EVERY = 500; // Milliseconds. Browsers refuse a page that changes its address more often.
const marked = Object.keys(marks).map(Number);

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
let chapter = { start: null, lines: [] };
let linkedAt = -Infinity;

function drawTable() {
  const layers = layersAt(current);
  layers.forEach((shape, index) => {
    if (shape !== drawn[index]) groups[index].innerHTML = shapes[shape].map((n) => texts[n]).join("");
  });
  drawn = layers;
  title.textContent = texts[frames[current][1]];
}

function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

// A chapter may begin in the middle of a section, and then repeats its heading.
function writeChapter(start) {
  const lines = [];
  const parts = [];
  let heading = start;
  while (heading > 0 && !(heading in sections)) heading--;
  for (let move = start; move <= Math.min(last, start + CHAPTER - 1); move++) {
    if (move in sections) heading = move;
    if (move === start || move === heading) parts.push(sectionFrom(move, sections[heading]));
    const line = element("li", { value: move, className: marks[move] ?? "", textContent: texts[frames[move][0]] });
    parts.at(-1).lastChild.append(line);
    lines.push(line);
  }
  story.replaceChildren(...parts);
  return { start, lines };
}

function sectionFrom(move, heading) {
  const section = element("section");
  if (heading) {
    const [name, note] = heading.map((n) => texts[n]);
    section.append(element("h2", { textContent: name, onclick: () => go(move) }));
    if (note) section.firstChild.append(" ", element("small", { textContent: note }));
  }
  section.append(element("ol"));
  return section;
}

function markStory() {
  const start = current - (current % CHAPTER);
  if (chapter.start !== start) chapter = writeChapter(start);
  story.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = chapter.lines[current - start];
  line.setAttribute("aria-current", "step");
  // Not scrollIntoView, which on a phone would scroll the table out of sight.
  const above = line.offsetTop - story.scrollTop;
  const underHeading = line.parentNode.previousSibling?.offsetHeight ?? 0;
  if (above < underHeading || above + line.offsetHeight > story.clientHeight) {
    story.scrollTop = line.offsetTop - story.clientHeight / 3;
  }
}

function markSlider() {
  const ticks = new Map(); // Marks that would lie on top of each other are drawn once.
  for (const move of marked) ticks.set(`${marks[move]} ${Math.round((200 * move) / last)}`, move);
  for (const move of ticks.values()) {
    const tick = byId("marks").appendChild(element("span", { className: marks[move] }));
    tick.style.left = `${(100 * move) / last}%`;
  }
}

const nextMark = () => marked.find((move) => move > current) ?? current;
const previousMark = () => marked.findLast((move) => move < current) ?? current;

function link() {
  linkedAt = performance.now();
  if (linkedMove() === current) return;
  try {
    history.replaceState(null, "", byId("count").hash);
  } catch {
    // A page in a sandboxed frame has no address to change.
  }
}

function linkedMove() {
  return Number(/^#move-(\d+)$/.exec(location.hash)?.[1] ?? 0);
}

function show(move) {
  current = Math.max(0, Math.min(last, move));
  drawTable();
  markStory();
  byId("now").textContent = texts[frames[current][0]];
  byId("now").scrollTop = 0;
  byId("slider").value = current;
  byId("count").textContent = `${current} / ${last}`;
  byId("count").href = `#move-${current}`;
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", current === last);
  byId("next-mark").setAttribute("aria-disabled", nextMark() === current);
  if (performance.now() - linkedAt > LINK_EVERY) link();
  document.dispatchEvent(new Event("shown"));
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = byId("play").dataset.play;
}

function playFrom(move) {
  show(move);
  if (current === last) {
    pause();
    return link();
  }
  byId("play").textContent = byId("play").dataset.pause;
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
byId("next-mark").onclick = () => go(nextMark());
byId("slider").oninput = (event) => go(event.target.valueAsNumber);
byId("only-marks").onclick = (event) => {
  event.target.setAttribute("aria-pressed", story.classList.toggle("brief"));
  markStory();
};
story.onclick = (event) => {
  if (event.target.matches("li")) go(event.target.value);
};

// The keys mean the same wherever the focus is. Enter is left to press what has the focus.
document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const stride = event.shiftKey ? 10 : 1;
  const moves = { ArrowLeft: current - stride, ArrowRight: current + stride, Home: 0, End: last };
  if (event.key in moves) go(moves[event.key]);
  else if (/^n$/i.test(event.key)) go(event.shiftKey ? previousMark() : nextMark());
  else if (event.key !== " ") return;
  else if (!event.repeat) toggle();
  event.preventDefault();
};
document.onkeyup = (event) => {
  if (event.key === " ") event.preventDefault(); // Some browsers press a button only now.
  link();
};
document.onclick = document.onchange = link;
window.onhashchange = () => go(linkedMove());

svg.replaceChildren(title, ...groups);
document.body.style.setProperty("--aspect", svg.viewBox.baseVal.width / svg.viewBox.baseVal.height);
document.body.style.setProperty("--digits", String(last).length);
markSlider();
show(linkedMove());
