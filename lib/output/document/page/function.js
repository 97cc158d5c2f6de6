// One function: its level, its source with the evidence marked, and its neighbours in the call graph.

const roleOf = (step) => make("span.role", step.role);

/** What a step does. Where it is a call of a function in this report, that is a link. */
function noteOf(step, next) {
  const callee = next && next.depth === step.depth + 1 && functions[next.function];
  const call = callee && `calls ${next.name}`;
  const start = callee ? step.note.indexOf(call) : -1;
  return start < 0 ? step.note
    : [step.note.slice(0, start), "calls ", linkTo(callee, next.name), step.note.slice(start + call.length)];
}

/** The line, with as much of each step's code marked as stands at its column. Columns count bytes. */
function markedCode(text, steps) {
  const bytes = new TextEncoder().encode(text);
  const pieces = [];
  let done = 0;
  for (const step of [...steps].sort((a, b) => a.column - b.column)) {
    const start = new TextDecoder().decode(bytes.subarray(0, Math.max(step.column - 1, 0))).length;
    let length = 0;
    while (length < step.text.length && text[start + length] === step.text[length]) length++;
    if (start < done || length < Math.min(3, step.text.length)) continue;
    pieces.push(text.slice(done, start), make(`mark.as-${step.role}`, text.slice(start, start + length)));
    done = start + length;
  }
  return make("code", pieces, text.slice(done));
}

function sourceOf(entry, { source, firstLine, evidence }) {
  if (source === undefined) return nothing("The source could not be read.");
  return make("div.source", source.split("\n").map((text, index) => {
    const line = firstLine + index;
    const steps = evidence.filter((step) => step.file === entry.path && step.line === line && step.role !== "proof");
    const remarks = new Map(steps.map((step) => [`${step.role} ${step.note}`, step]));
    return [
      make(steps.length ? `div.line.marked.as-${steps[0].role}` : "div.line", make("span", String(line)), markedCode(text, steps)),
      [...remarks.values()].map((step) => make(`div.remark.as-${step.role}`, roleOf(step), " ", step.words)),
    ];
  }));
}

function stepOf(step, index, steps) {
  const holder = functions[step.function];
  const node = make(`div.step.as-${step.role}`,
    roleOf(step), " ", noteOf(step, steps[index + 1]),
    step.role !== "proof" && make("code", step.text),
    make("div.place", placeOf(step.file, step.line), step.name && [" in ", holder ? linkTo(holder, step.name) : step.name]),
    step.settle && make("div.hint", "A rule that would settle it, if it is true:", make("code", step.settle)));
  node.style.marginLeft = `${Math.min(step.depth, 8) * 1.2}rem`;
  return node;
}

const wayBack = () => make("p.screen", button("button.link", "\u2190 Overview", leaveFunction));

function defectTerms(entry, details) {
  return terms([
    ["Defect", entry.kind && `${entry.kind}: ${entry.reason}`],
    ["Root cause", entry.root !== undefined && linkTo(functions[entry.root])],
    ["Fix", details.fix],
  ]);
}

/** The heading has the one level that holds. Where that is a reviewer's, what the analysis found is told apart. */
function headingOf(entry, details) {
  const isReviewed = entry.status === "reviewed";
  const isOverruled = entry.level !== entry.derived;
  return [
    make("header",
      make("h1", entry.id),
      make("p", levelOf(entry), " ", isOverruled ? "This is a reviewer's judgement." : report.levels[entry.level].meaning),
      make("dl", terms([
        ["Defined at", `${entry.path}:${entry.line}`],
        ["Declared", details.noexcept && "noexcept"],
        ["Arguments", !isOverruled && entry.arguments],
        ["Status", entry.status],
        ["To review", entry.queued !== entry.reason && entry.queued],
        [isReviewed ? "Reviewed by" : "Earlier review by", entry.reviewer],
        [entry.lapsed ? "Earlier reason" : "Reason on record", entry.note],
        ["Hash", make("code", details.hash)],
      ]), !isOverruled && defectTerms(entry, details))),
    isOverruled && make("div.overruled",
      make("h2", "What the review overrules"),
      make("p", `Without the review it would be ${LEVELS[entry.derived]}. The evidence below is for that level.`),
      make("dl", terms([["Arguments", entry.arguments]]), defectTerms(entry, details))),
  ];
}

/** For an address that names no function of this report. */
function showMissing(id, path) {
  const nameOf = (signature) => signature.split("(")[0];
  const namesakes = functions.filter((entry) => nameOf(entry.id) === nameOf(id));
  const removals = report.changes.filter((change) => change.name === id && change.file === path);
  fill(byId("function"), wayBack(),
    make("h1", id),
    make("p.caveat", `This report has no such function${path ? ` in ${path}` : ""}. It may have been removed, renamed or moved, `,
      report.since ? `or not have changed since ${report.since}.` : "or lie outside the report's scope."),
    removals.map(changeCard),
    namesakes.length > 0 && [make("h2", "Functions of that name"), listOf(namesakes, withPlace)]);
}

function showFunction(entry) {
  const details = detailsOf(entry);
  const part = (heading, items, render) => items.length > 0 && [make("h2", heading), render(items)];
  const steps = (items) => items.map(stepOf);
  const cards = (items) => items.map(defectCard);
  const neighbours = (items) => listOf(items, withLevel, 20);
  const isOwn = (item) => item.function === entry.index;
  details.evidence.forEach((step, index, all) => { step.words = noteOf(step, all[index + 1]); });
  fill(byId("function"), wayBack(), headingOf(entry, details),
    part(`Changes since ${report.since}`, report.changes.filter(isOwn), (changes) => changes.map(changeCard)),
    part("Its own defects", report.defects.filter(isOwn), cards),
    part("Defects in what it calls", report.defects.filter((defect) => defect.callers.includes(entry.index)), cards),
    make("h2", "Source"), sourceOf(entry, details),
    part("Evidence", details.evidence.filter((step) => step.role !== "assumption"), steps),
    part("Assumptions", details.evidence.filter((step) => step.role === "assumption"), steps),
    part("Findings", report.findings.filter(isOwn), findingsTable),
    part("Calls", entry.callees, neighbours),
    part("Called by", entry.callers, neighbours));
}
