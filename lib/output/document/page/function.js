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

function showFunction(entry) {
  const details = detailsOf(entry);
  const part = (heading, items, render) => items.length > 0 && [make("h2", heading), render(items)];
  const steps = (items) => items.map(stepOf);
  const neighbours = (items) => listOf(items, withLevel, 20);
  const isOwn = (finding) => finding.function === entry.index;
  details.evidence.forEach((step, index, all) => { step.words = noteOf(step, all[index + 1]); });
  fill(byId("function"),
    make("p.screen", button("button.link", "\u2190 Overview", leaveFunction)),
    make("h1", entry.id),
    make("p", levelOf(entry), " ", report.levels[entry.level].meaning),
    make("dl", terms([
      ["Defined at", `${entry.path}:${entry.line}`],
      ["Defect", entry.kind && `${entry.kind}: ${entry.reason}`],
      ["Root cause", entry.root !== undefined && linkTo(functions[entry.root])],
      ["Derived", `${LEVELS[entry.derived]}${details.noexcept ? ", declared noexcept" : ""}`],
      ["Arguments", entry.arguments],
      ["Status", entry.status],
      ["To review", entry.queued !== entry.reason && entry.queued],
      [entry.status === "reviewed" ? "Reviewed by" : "Earlier review by", entry.reviewer],
      ["Reason on record", entry.note],
      ["Fix", details.fix],
      ["Hash", make("code", details.hash)],
    ])),
    part("Defects", report.defects.filter((defect) => isOwn(defect) || defect.callers.includes(entry.index)),
      (defects) => defects.map(defectCard)),
    make("h2", "Source"), sourceOf(entry, details),
    part("Evidence", details.evidence.filter((step) => step.role !== "assumption"), steps),
    part("Assumptions", details.evidence.filter((step) => step.role === "assumption"), steps),
    part(`Changes since ${report.since}`, report.changes.filter(isOwn), changesTable),
    part("Findings", report.findings.filter(isOwn), findingsTable),
    part("Calls", entry.callees, neighbours),
    part("Called by", entry.callers, neighbours));
}
