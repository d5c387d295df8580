"use strict";

// Tables are drawn a page at a time, and a transcript only when it is chosen, so a large study stays quick.
const PAGE = 12;
const detail = document.getElementById("detail");

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function format(value, isP, decimals) {
  if (typeof value !== "number") return value ?? "";
  if (isP && value < 0.001) return "<0.001";
  return value.toFixed(isP ? 3 : decimals).replace("-", "−");
}

// Missing values come last in either direction.
function byColumn(rows, column, direction) {
  const collator = new Intl.Collator(undefined, { numeric: true });
  return (first, second) => {
    const [a, b] = [rows[first][column], rows[second][column]];
    if (a === null || b === null) return (a === null) - (b === null);
    return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
  };
}

function sortableTable(host, choose) {
  const { columns, numeric, rows } = JSON.parse(host.querySelector("script").textContent);
  const controls = element(host, "div", { className: "controls" });
  const filter = element(controls, "input", { type: "search", placeholder: "Filter", ariaLabel: "Filter the rows" });
  const status = element(controls, "span");
  const [back, forward] = ["Previous", "Next"].map((textContent) => element(controls, "button", { textContent, className: "pager" }));
  const table = element(element(host, "div", { className: "scroll" }), "table");
  const [head, body] = [element(element(table, "thead"), "tr"), element(table, "tbody")];
  const order = rows.map((_, index) => index);
  const decimals = columns.map((_, column) => (rows.every((row) => Number.isInteger(row[column] ?? 0)) ? 0 : 3));
  let [start, chosen] = [0, 0];

  function drawRow(index) {
    const row = element(body, "tr", { className: choose && index === chosen ? "chosen" : "" });
    rows[index].forEach((value, column) => {
      const isP = /_p(_holm)?$/.test(columns[column]);
      const cell = element(row, "td", { textContent: format(value, isP, decimals[column]) });
      cell.classList.toggle("number", numeric[column]);
      cell.classList.toggle("small-p", isP && value !== null && value < 0.05);
      cell.classList.toggle("flags", columns[column] === "flags");
    });
    if (!choose) return;
    row.tabIndex = 0;
    row.onclick = () => {
      chosen = index;
      for (const other of body.rows) other.classList.toggle("chosen", other === row);
      choose(index);
      detail.scrollIntoView({ block: "nearest" });
    };
    row.onkeydown = (event) => event.key === "Enter" && row.click();
  }

  function draw(from) {
    const wanted = filter.value.toLowerCase();
    const matches = (index) => rows[index].some((value) => typeof value === "string" && value.toLowerCase().includes(wanted));
    const shown = order.filter(matches);
    start = from;
    body.replaceChildren();
    shown.slice(start, start + PAGE).forEach(drawRow);
    status.textContent = shown.length ? `${start + 1}–${Math.min(start + PAGE, shown.length)} of ${shown.length}` : "No rows";
    back.disabled = start === 0;
    forward.disabled = start + PAGE >= shown.length;
  }

  columns.forEach((name, column) => {
    const cell = element(head, "th", { className: numeric[column] ? "number" : "" });
    element(cell, "button", { textContent: name.replaceAll("_", " "), title: name }).onclick = () => {
      const ascending = cell.ariaSort !== "ascending";
      for (const other of head.cells) other.ariaSort = null;
      cell.ariaSort = ascending ? "ascending" : "descending";
      order.sort(byColumn(rows, column, ascending ? 1 : -1));
      draw(0);
    };
  });
  filter.oninput = () => draw(0);
  back.onclick = () => draw(start - PAGE);
  forward.onclick = () => draw(start + PAGE);
  draw(0);
  if (choose && rows.length) choose(0);
}

// The library has escaped every word in these fragments.
function showTranscript(index) {
  detail.innerHTML = document.getElementById(`detail-${index}`).textContent;
}

detail.onpointerover = (event) => {
  for (const lit of detail.querySelectorAll(".lit")) lit.classList.remove("lit");
  for (const node of event.target.closest("[data-node]")?.dataset.node.split(" ") ?? []) {
    for (const mention of detail.querySelectorAll(`[data-node~="${node}"]`)) mention.classList.add("lit");
  }
};

for (const host of document.querySelectorAll(".table")) {
  sortableTable(host, host.id === "transcript-table" ? showTranscript : null);
}
