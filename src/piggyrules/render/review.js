
// The review: its remarks and pins lead to their moves, and the graph follows the move on show.
const graph = byId("graph");
const review = byId("review");
const remarks = [...document.querySelectorAll("[data-move]")];
const readouts = [...document.querySelectorAll("[data-by-move]")];
const readings = readouts.map((readout) => readout.dataset.byMove.split("|"));

function followMove() {
  for (const remark of remarks) {
    remark.setAttribute("aria-current", Number(remark.dataset.move) === current && "step");
  }
  const said = [...review.querySelectorAll("[aria-current=step] span")];
  if (said.length) {
    byId("now").textContent = said.map((span) => span.textContent).join(" ");
    // Not scrollIntoView, which on a phone would scroll the table out of sight.
    const { offsetTop, offsetHeight } = said[0].parentNode;
    const above = offsetTop - review.scrollTop;
    if (above < 0 || above + offsetHeight > review.clientHeight) review.scrollTop = offsetTop - 8;
  }
  if (current === 0) byId("now").append(" ", review.dataset.hint);
  readouts.forEach((readout, seat) => (readout.textContent = readings[seat][current]));
  for (const end of ["x1", "x2"]) byId("cursor")?.setAttribute(end, `${(100 * current) / last}%`);
}

for (const remark of remarks) {
  remark.onclick = (event) => {
    event.preventDefault();
    go(Number(remark.dataset.move));
    byId("table").scrollIntoView({ block: "nearest" });
  };
}
graph?.addEventListener("click", (event) => {
  const { left, width } = graph.getBoundingClientRect();
  if (!event.defaultPrevented) go(Math.round(((event.clientX - left) / width) * last));
});
document.addEventListener("shown", followMove);
followMove();
