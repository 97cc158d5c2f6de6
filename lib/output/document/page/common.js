// The data, and the pieces that all views are made of. Text reaches the page only as text nodes and attribute values.
"use strict";

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const LEVELS = report.levels.map((level) => level.name);
const NONE = LEVELS.indexOf("None");
const MOST_PRINTED = 5000;
const functions = report.functions;
let isPrinting = false;

functions.forEach((entry, index) => {
  entry.index = index;
  entry.path = report.files[entry.file].path;
  entry.callers = [];
  entry.callees = (entry.callees || []).map((callee) => functions[callee]);
});
for (const entry of functions) {
  for (const callee of entry.callees) if (callee !== entry) callee.callers.push(entry);
}

/** The source and evidence of a function. They are parsed on demand, a file at a time. */
function detailsOf(entry) {
  const file = report.files[entry.file];
  file.details ??= JSON.parse(byId(`file-${entry.file}`).textContent);
  return file.details[entry.index - file.first];
}

/** `kind` is a tag with classes, as in "td.number". Children are nodes, strings or arrays; false and null are dropped. */
function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

function button(kind, label, action) {
  return Object.assign(make(kind, label), { type: "button", onclick: action });
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

const numberFormat = new Intl.NumberFormat("en");
const number = (value) => numberFormat.format(value);
const count = (value, noun, plural = `${noun}s`) => `${number(value)} ${value === 1 ? noun : plural}`;
const badge = (level) => make(`span.badge.${LEVELS[level]}`, LEVELS[level]);
const levelOf = (entry) => [badge(entry.level), entry.assumed && [" ", make("span.tag", "assumed")]];
const placeOf = (path, line) => make("span.place", line ? `${path}:${line}` : path);
const nothing = (text) => make("p.hint", text);
const terms = (pairs) => pairs.map(([term, value]) => value && [make("dt", term), make("dd", value)]);

/** Lets a long name break where `points` match, rather than inside a word. */
const breakable = (name, points = /(?<=::|\()/) => name.split(points).map((piece) => [piece, make("wbr")]);

/** The address holds the file and the id, so a link still works in a later report. */
function linkTo(entry, label = entry.id) {
  const address = new URLSearchParams({ file: entry.path, function: entry.id });
  return Object.assign(make("a.name", breakable(label)), { href: `#${address}` });
}

function bands(counts) {
  return counts.map((value, level) => {
    const band = make(`span.band.${LEVELS[level]}`);
    band.style.flex = `${value} 0 0`;
    return value > 0 && band;
  });
}

/** Puts the first items into `holder`, and returns what offers the rest. On paper the list is complete. */
function gradually(holder, items, render, first) {
  const more = button("button.screen", "", () => {
    const start = holder.children.length;
    showUpTo(start + 200);
    Object.assign(holder.children[start], { tabIndex: -1 }).focus();
  });
  const footer = make("p.hint");
  function showUpTo(end) {
    holder.append(...items.slice(holder.children.length, end).map(render));
    const left = items.length - holder.children.length;
    more.textContent = `Show ${number(Math.min(left, 200))} more`;
    fill(footer, `${number(holder.children.length)} of ${number(items.length)} shown. `, more).hidden = !left;
  }
  showUpTo(isPrinting ? MOST_PRINTED : first);
  return footer;
}

function listOf(items, render, first = 10) {
  const list = make("ul");
  return [list, gradually(list, items, (item) => make("li", render(item)), first)];
}

function cardsOf(items, render, first) {
  const cards = make("div");
  return [cards, gradually(cards, items, render, first)];
}

/** A cell carries its heading, which a narrow screen shows beside it. */
function cellOf(heading, classes, content) {
  const cell = make(`td${classes}`, make("div", content));
  cell.dataset.heading = heading;
  return cell;
}

/** Each column is [heading, classes, what its cell holds for an item]. */
function tableOf(items, columns, first = 10) {
  const body = make("tbody");
  const row = (item) => make("tr", columns.map(([heading, classes, cell]) => cellOf(heading, classes, cell(item))));
  const head = make("thead", make("tr", columns.map(([heading, classes]) => make(`th${classes}`, heading))));
  return [make("table", head, body), gradually(body, items, row, first)];
}

function disclosure(summary, content) {
  const details = make("details", make("summary", summary));
  const complete = () => details.children.length === 1 && details.append(make("div", content()));
  details.ontoggle = complete;
  details.open = isPrinting;
  if (isPrinting) complete();
  return details;
}

/** The function that a defect, a finding or a change is about: a link, unless the report does not show it. */
const subjectOf = (item, label) =>
  (item.function === undefined ? make("span.name", item.name) : linkTo(functions[item.function], label));
const SUBJECT_COLUMN = ["Function", ".half", (item) => [subjectOf(item), make("div", placeOf(item.file, item.line))]];

function findingsTable(findings) {
  return tableOf(findings, [
    ["Check", ".tight", (finding) => [
      finding.check, make("div.place", finding.severity, finding.recorded && ", recorded")]],
    SUBJECT_COLUMN,
    ["Message", "", (finding) => finding.message],
  ]);
}
