// The table of all functions. Only one page of it is in the document at a time.

const PAGE_SIZE = 50;
const COLUMNS = [
  { heading: "Level", classes: ".tight", key: (entry) => -2 * entry.level - (entry.assumed ? 1 : 0), cell: levelOf },
  { heading: "Function", classes: ".half", key: (entry) => entry.id.toLowerCase(), cell: (entry) => linkTo(entry) },
  { heading: "File", classes: "", key: (entry) => entry.index, cell: (entry) => placeOf(entry.path, entry.line) },
  { heading: "Callers", classes: ".number", key: (entry) => entry.callerCount, cell: (entry) => number(entry.callerCount) },
  { heading: "Status", classes: ".tight", key: (entry) => entry.status,
    cell: (entry) => [entry.status, entry.status === "reviewed" && make("div.place", entry.reviewer)] },
];
const TRAITS = {
  "": () => true,
  assumed: (entry) => entry.assumed,
  queued: (entry) => entry.queued,
  reviewed: (entry) => entry.status === "reviewed",
};
const table = { sorted: functions, matches: functions, column: -1, direction: 1, start: 0, path: "" };

function searchText(entry) {
  entry.text ??= [entry.id, entry.path, entry.kind, entry.reason, entry.note, entry.reviewer].join("\n").toLowerCase();
  return entry.text;
}

function showRows() {
  const start = isPrinting ? 0 : table.start;
  const shown = table.matches.slice(start, start + (isPrinting ? MOST_PRINTED : PAGE_SIZE));
  const search = byId("search").value.trim();
  const conditions = [
    table.path && `in ${table.path}`,
    search && `matching \u201c${search}\u201d`,
    ...["level-filter", "trait-filter"].map((id) => byId(id).value && `(${byId(id).selectedOptions[0].text})`),
  ];
  const range = shown.length < table.matches.length ? `${number(start + 1)}\u2013${number(start + shown.length)} of` : "";
  fill(byId("matches"), [range, count(table.matches.length, "function"), ...conditions].filter(Boolean).join(" "));
  fill(byId("rows"), shown.map((entry) => make("tr", COLUMNS.map((column) => make(`td${column.classes}`, column.cell(entry))))));
  byId("previous").ariaDisabled = String(start === 0);
  byId("next").ariaDisabled = String(start + PAGE_SIZE >= table.matches.length);
  byId("pager").hidden = table.matches.length <= PAGE_SIZE;
}

function filterRows() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const level = byId("level-filter").value;
  const hasTrait = TRAITS[byId("trait-filter").value];
  const isFolder = table.path === "" || table.path.endsWith("/");
  table.matches = table.sorted.filter((entry) => (level === "" || entry.level === Number(level)) && hasTrait(entry) &&
    (isFolder ? entry.path.startsWith(table.path) : entry.path === table.path) &&
    words.every((word) => searchText(entry).includes(word)));
  table.start = 0;
  showRows();
}

function sortRows(column) {
  const keys = functions.map(COLUMNS[column].key);
  table.direction = table.column === column ? -table.direction : 1;
  table.column = column;
  table.sorted = [...functions].sort((a, b) =>
    table.direction * ((keys[a.index] > keys[b.index]) - (keys[a.index] < keys[b.index])));
  [...byId("headings").children].forEach((heading, index) => {
    heading.ariaSort = index !== column ? null : table.direction > 0 ? "ascending" : "descending";
  });
  filterRows();
}

function turnPage(step) {
  const start = table.start + step * PAGE_SIZE;
  if (start < 0 || start >= table.matches.length) return;
  table.start = start;
  showRows();
  byId("functions").scrollIntoView();
}

/** Goes to the table, with these filters and no others. */
function listFunctions({ level = "", path = "" }) {
  byId("search").value = byId("trait-filter").value = "";
  byId("level-filter").value = level;
  table.path = path;
  filterRows();
  byId("functions").scrollIntoView();
  byId("search").focus({ preventScroll: true });
}

function setUpTable() {
  byId("level-filter").append(...LEVELS.map((name, level) => new Option(name, level)));
  fill(byId("headings"), COLUMNS.map((column, index) =>
    make(`th${column.classes}`, button("button", column.heading, () => sortRows(index)))));
  byId("filters").oninput = filterRows;
  byId("clear").onclick = () => listFunctions({});
  byId("previous").onclick = () => turnPage(-1);
  byId("next").onclick = () => turnPage(1);
  sortRows(0);
}
