// On a phone the head of a table is hidden, so each cell carries its column's name.
for (const table of document.querySelectorAll("table.docutils")) {
  const heads = [...table.querySelectorAll("thead th")].map((head) => head.textContent.trim());
  for (const cell of table.querySelectorAll("tbody td")) {
    if (heads[cell.cellIndex]) cell.dataset.head = `${heads[cell.cellIndex]}:`;
  }
}
