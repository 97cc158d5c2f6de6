// The scope, the shares of the levels, the defects, the findings and the review queue.

const withLevel = (entry) => [levelOf(entry), " ", linkTo(entry)];
const withPlace = (entry) => [linkTo(entry), make("div", placeOf(entry.path, entry.line))];

function showGaps() {
  const byCause = new Map();
  for (const gap of report.gaps) {
    if (!byCause.has(gap.cause)) byCause.set(gap.cause, []);
    byCause.get(gap.cause).push(gap);
  }
  const groups = [...byCause].map(([cause, gaps]) => {
    const bodies = gaps.reduce((sum, gap) => sum + gap.bodies, 0);
    const amount = `${bodies ? `${count(bodies, "body", "bodies")} in ` : ""}${count(gaps.length, "file")}`;
    return disclosure(`${amount}: ${cause}`, () =>
      listOf(gaps, (gap) => [gap.file, " ", make("span.place", gap.detail || (gap.bodies && count(gap.bodies, "body", "bodies")))]));
  });
  fill(byId("gaps"), groups.length ? groups : nothing("None among the files that were compiled."));
}

function showScope() {
  const ground = ({ text, functions: indexes }) => indexes.length
    ? disclosure(`${text} (${count(indexes.length, "function")})`, () => listOf(indexes, (at) => withLevel(functions[at])))
    : text;
  fill(byId("facts"), terms(report.facts));
  fill(byId("caveat"), report.caveat);
  showGaps();
  fill(byId("grounds"), report.grounds.length ? listOf(report.grounds, ground, 5)
    : nothing("None. Every level comes from the code and the models of the standard library and POSIX."));
  fill(byId("invariants"), report.invariants.length ? listOf(report.invariants, (text) => text, 5)
    : nothing("None. Only the defects that need no declaration were looked for."));
}

function showLevels() {
  fill(byId("shares"), bands(report.levels.map((level) => level.count)));
  fill(byId("cards"), report.levels.map((level, index) => make("div.card",
    make(`span.band.${level.name}`),
    make("strong", level.share),
    badge(index),
    make("p", button("button.link", count(level.count, "function"), () => listFunctions({ level: String(index) })),
      `, ${number(level.assumed)} assumed`),
    make("p.hint", level.meaning))));
}

function defectCard(defect) {
  const callers = defect.callers.map((index) => functions[index]);
  return make("div.defect",
    make("p", badge(NONE), " ", make("b", defect.kind), " in ", subjectOf(defect), " ", placeOf(defect.file, defect.line)),
    make("p", defect.reason),
    defect.when && make("p", make("b", "When: "), defect.when),
    defect.fix && make("p.hint", `Fix: ${defect.fix}`),
    callers.length > 0 && disclosure(`Makes ${count(callers.length, "caller")} None`, () => listOf(callers, withLevel)));
}

function showDefects() {
  const cards = make("div");
  fill(byId("defect-list"), report.defects.length ? [cards, gradually(cards, report.defects, defectCard, 10)]
    : nothing("No function is None."));
}

function showQueue() {
  fill(byId("queue-list"), !report.queue.length ? nothing("Nothing waits for a review.")
    : tableOf(report.queue.map((index) => functions[index]), [
      ["Level", ".tight", (entry) => badge(entry.level)],
      ["Function", ".half", withPlace],
      ["Callers", ".number", (entry) => number(entry.callerCount)],
      ["Why", "", (entry) => entry.queued],
    ]));
}

function showChanges() {
  byId("changes").hidden = byId("changes-link").hidden = !report.since;
  fill(byId("changes-title"), `Changes since ${report.since}`);
  fill(byId("change-list"), report.changes.length ? changesTable(report.changes) : nothing("Nothing has changed."));
}

function showOverview() {
  fill(byId("title"), report.title);
  fill(byId("summary"), report.summary);
  showScope();
  showChanges();
  showLevels();
  showDefects();
  fill(byId("finding-list"), report.findings.length ? findingsTable(report.findings) : nothing("No check reports anything."));
  showQueue();
}
