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
const TRAITS = new Map([
  ["assumed", (entry) => entry.assumed],
  ["queued", (entry) => entry.queued],
  ["reviewed", (entry) => entry.status === "reviewed"],
  ["lapsed", (entry) => entry.lapsed],
]);
const CONTROLS = { search: "search", level: "level-filter", show: "trait-filter" };
// `filters` has the texts of the address. The controls and the rows both follow from it.
const table = { filters: {}, sorted: null, matches: functions, start: 0 };

function searchText(entry) {
  entry.text ??= [entry.id, entry.path, entry.kind, entry.reason, entry.note, entry.reviewer].join("\n").toLowerCase();
  return entry.text;
}

function showRows() {
  const start = isPrinting ? 0 : table.start;
  const shown = table.matches.slice(start, start + (isPrinting ? MOST_PRINTED : PAGE_SIZE));
  const search = table.filters.search.trim();
  const conditions = [
    table.filters.in && `in ${table.filters.in}`,
    search && `matching \u201c${search}\u201d`,
    ...["level-filter", "trait-filter"].map((id) => byId(id).value && `(${byId(id).selectedOptions[0].text})`),
  ];
  const range = shown.length < table.matches.length ? `${number(start + 1)}\u2013${number(start + shown.length)} of` : "";
  fill(byId("matches"), [range, count(table.matches.length, "function"), ...conditions].filter(Boolean).join(" "));
  fill(byId("rows"), shown.map((entry) =>
    make("tr", COLUMNS.map((column) => cellOf(column.heading, column.classes, column.cell(entry))))));
  byId("previous").ariaDisabled = String(start === 0);
  byId("next").ariaDisabled = String(start + PAGE_SIZE >= table.matches.length);
  byId("pager").hidden = table.matches.length <= PAGE_SIZE;
}

function matching({ search, level, show, in: path }) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const isFolder = path === "" || path.endsWith("/");
  return table.sorted.filter((entry) => (!level || LEVELS[entry.level] === level) && (!show || TRAITS.get(show)(entry)) &&
    (isFolder ? entry.path.startsWith(path) : entry.path === path) && words.every((word) => searchText(entry).includes(word)));
}

/** `sort` is a column's heading in lower case, after a minus for the reverse order. Any other text means the first. */
function sortRows(sort) {
  const column = Math.max(COLUMNS.findIndex(({ heading }) => heading.toLowerCase() === sort.replace(/^-/, "")), 0);
  const direction = sort.startsWith("-") ? -1 : 1;
  const keys = functions.map(COLUMNS[column].key);
  table.sorted = [...functions].sort((a, b) => direction * ((keys[a.index] > keys[b.index]) - (keys[a.index] < keys[b.index])));
  [...byId("headings").children].forEach((heading, index) => {
    heading.ariaSort = index !== column ? null : direction > 0 ? "ascending" : "descending";
  });
}

/** Leaves the rows alone when nothing differs, so that the link that had the focus is still there. */
function setFilters(wanted) {
  const filters = Object.fromEntries(FILTER_KEYS.map((key) => [key, wanted[key] ?? ""]));
  if (!LEVELS.includes(filters.level)) filters.level = "";
  if (!TRAITS.has(filters.show)) filters.show = "";
  for (const [key, id] of Object.entries(CONTROLS)) if (byId(id).value !== filters[key]) byId(id).value = filters[key];
  if (FILTER_KEYS.every((key) => filters[key] === table.filters[key])) return;
  if (filters.sort !== table.filters.sort) sortRows(filters.sort);
  table.filters = filters;
  table.matches = matching(filters);
  const lastPage = Math.ceil(table.matches.length / PAGE_SIZE);
  table.start = PAGE_SIZE * Math.max(Math.min(parseInt(filters.page, 10) || 1, lastPage) - 1, 0);
  fill(byId("path-filter"), `In ${filters.in} \u00d7`).hidden = !filters.in;
  showRows();
}

function sortBy({ heading }) {
  const name = heading.toLowerCase();
  refine({ sort: (table.filters.sort || "level") === name ? `-${name}` : name });
}

function turnPage(step) {
  const start = table.start + step * PAGE_SIZE;
  if (start < 0 || start >= table.matches.length) return;
  refine({ page: start ? String(start / PAGE_SIZE + 1) : "" });
  byId("functions").scrollIntoView();
}

/** Goes to the table, with these filters and no others. */
function listFunctions(filters) {
  visitSection("functions", { sort: table.filters.sort, ...filters });
  byId("search").focus({ preventScroll: true });
}

function setUpTable() {
  byId("level-filter").append(...LEVELS.map((name) => new Option(name)));
  fill(byId("headings"), COLUMNS.map((column) => make(`th${column.classes}`, button("button", column.heading, () => sortBy(column)))));
  for (const [key, id] of Object.entries(CONTROLS)) byId(id).oninput = () => refine({ [key]: byId(id).value });
  byId("path-filter").onclick = () => listFunctions({ ...table.filters, in: "", page: "" });
  byId("clear").onclick = () => listFunctions({});
  byId("previous").onclick = () => turnPage(-1);
  byId("next").onclick = () => turnPage(1);
  setFilters({});
}
