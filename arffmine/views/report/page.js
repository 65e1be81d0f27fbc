// Searches, filters and sorts the table. Without this script the page lists every row.
"use strict";
const PAGE = 15;
const [search, item, shown, more] = ["search", "item", "shown", "more"].map((id) =>
  document.getElementById(id),
);
const body = document.querySelector("tbody");
const headings = [...document.querySelectorAll("th")];
const collator = new Intl.Collator(undefined, { numeric: true });
const plain = (text) =>
  text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replaceAll("ς", "σ");
const itemsOf = (element) => element.dataset.items.split(" ");

const rows = [...body.rows].map((element, rank) => ({
  element,
  rank,
  items: itemsOf(element),
  text: plain([...element.querySelectorAll("bdi")].map((name) => name.textContent).join("\n")),
  values: [...element.cells].map((cell) =>
    "value" in cell.dataset ? Number(cell.dataset.value) : cell.textContent,
  ),
}));
let limit = PAGE;

function show(newLimit = PAGE) {
  limit = newLimit;
  const words = plain(search.value).split(/\s+/);
  const matches = rows.filter(
    (row) =>
      (!item.value || row.items.includes(item.value)) &&
      words.every((word) => row.text.includes(word)),
  );
  body.replaceChildren(...matches.slice(0, limit).map((row) => row.element));
  shown.textContent = matches.length
    ? `Showing ${body.rows.length.toLocaleString("en")} of ${matches.length.toLocaleString("en")}`
    : "No finding matches";
  more.hidden = matches.length <= limit;
}

function sortBy(column) {
  const heading = headings[column];
  const turned = { ascending: "descending", descending: "ascending" };
  const direction = turned[heading.getAttribute("aria-sort")] ?? heading.dataset.first;
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", direction);
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  const sign = direction === "ascending" ? 1 : -1;
  rows.sort((a, b) => sign * compare(a.values[column], b.values[column]) || a.rank - b.rank);
  show(limit);
}

function highlight(number) {
  for (const link of document.querySelectorAll(".network g")) {
    link.classList.toggle("faint", number !== null && !itemsOf(link).includes(number));
  }
}

search.addEventListener("input", () => show());
item.addEventListener("change", () => show());
more.addEventListener("click", () => show(limit * 3));
headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
for (const label of document.querySelectorAll(".network a")) {
  label.addEventListener("pointerenter", () => highlight(label.dataset.item));
  label.addEventListener("pointerleave", () => highlight(null));
  label.addEventListener("click", () => {
    item.value = label.dataset.item;
    search.value = "";
    show();
  });
}
document.body.classList.add("has-script");
show();
