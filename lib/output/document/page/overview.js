// The opening, the scope, the shares of the levels, the defects, the findings and the review queue.

const withLevel = (entry) => [levelOf(entry), " ", linkTo(entry)];
const withPlace = (entry) => [linkTo(entry), make("div", placeOf(entry.path, entry.line))];

function showOpening() {
  const { headline, isClean, verdict, scope, leads } = report.opening;
  const sentences = (texts) => texts.map((text) => make("li", text));
  fill(byId("headline"), headline).className = isClean ? "clean" : "";
  fill(byId("verdict"), sentences(verdict));
  fill(byId("coverage"), sentences(scope));
  byId("first").hidden = !leads.length;
  fill(byId("leads"), leads.map((lead) =>
    make("li", subjectOf(lead, lead.name), " ", placeOf(lead.file, lead.line), make("div", lead.text))));
}

function showGaps() {
  const sizeOf = (gap) => (gap.bodies ? count(gap.bodies, "body", "bodies") : gap.lines > 0 && count(gap.lines, "line"));
  const groups = [...groupBy(report.gaps, (gap) => gap.cause)].map(([cause, gaps]) => {
    const bodies = gaps.reduce((sum, gap) => sum + gap.bodies, 0);
    const amount = `${bodies ? `${count(bodies, "body", "bodies")} in ` : ""}${count(gaps.length, "file")}`;
    return disclosure(`${amount}: ${cause}`, () => listOf(gaps, (gap) => [gap.file, " ", make("span.place", gap.detail || sizeOf(gap))]));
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
    : nothing("None. Only the invariants that the code itself shows were looked for."));
}

function showLevels() {
  fill(byId("shares"), bands(report.levels.map((level) => level.count)));
  fill(byId("cards"), report.levels.map((level, index) => make("div.card",
    make(`span.band.${level.name}`),
    make("strong", level.share),
    badge(index),
    make("p", button("button.link", count(level.count, "function"), () => listFunctions({ level: level.name })),
      `, ${number(level.assumed)} assumed`),
    make("p.hint", level.meaning))));
}

function defectCard(defect) {
  const repeats = defect.repeats.map((index) => report.defects[index]);
  const callers = [...new Set([defect, ...repeats].flatMap((each) => each.callers))].map((index) => functions[index]);
  return make("div.defect",
    make("p", badge(NONE), " ", make("b", defect.kind), " in ", subjectOf(defect), " ", placeOf(defect.file, defect.line)),
    make("p", defect.reason),
    defect.macro && make("p", "It is written in the macro ", make("code", defect.macro), "."),
    defect.when && make("p", make("b", "When: "), defect.when),
    defect.fix && make("p.hint", `Fix: ${defect.fix}`),
    repeats.length > 0 && disclosure(`The same at ${count(repeats.length, "other use")} of the macro`, () =>
      listOf(repeats, (repeat) => [subjectOf(repeat), " ", placeOf(repeat.file, repeat.line)])),
    callers.length > 0 && disclosure(`Makes ${count(callers.length, "caller")} None`, () => listOf(callers, withLevel)));
}

function showDefects() {
  const defects = report.defects.filter((defect) => !defect.isRepeat);
  fill(byId("defect-list"), defects.length ? cardsOf(defects, defectCard, 10) : nothing("No function is None."));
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

function showOverview() {
  fill(byId("title"), report.title);
  showOpening();
  showScope();
  showChanges();
  showCompliance();
  showLevels();
  showDefects();
  fill(byId("finding-list"), report.findings.length ? findingsTable(report.findings) : nothing("No check reports anything."));
  showQueue();
}
