// How the code stands against each rule of the coding standards.

const FINDING_COLUMN = ["Finding", "", (breach) => breach.message];
const REASON_COLUMNS = [["Reason", "", (breach) => breach.reason], ["Accepted by", "", (breach) => breach.by]];

/** A rule that nothing checks has no counts, since a zero would read as a pass. */
const tally = (rule, value) => (rule.isChecked || value ? number(value) : "\u2013");

function rulesTable(rules) {
  return tableOf(rules, [
    ["Rule", ".tight", (rule) => make("b", rule.id)],
    ["Says", "", (rule) => [rule.says, rule.remark && make("div.place", rule.remark)]],
    ["Decided", ".tight", (rule) => rule.decided],
    ["Open", ".number", (rule) => make(rule.open.length ? "b.open" : "span", tally(rule, rule.open.length))],
    ["Deviations", ".number", (rule) => tally(rule, rule.deviations.length)],
    ["Assumed", ".number", (rule) => tally(rule, rule.assumed)],
  ], rules.length);
}

function breachesOf({ id, open, deviations }) {
  return [
    open.length > 0 && disclosure(`${id}: ${count(open.length, "open finding")}`, () => tableOf(open, [SUBJECT_COLUMN, FINDING_COLUMN])),
    deviations.length > 0 && disclosure(`${id}: ${count(deviations.length, "deviation")}`, () =>
      tableOf(deviations, [["Function", "", SUBJECT_COLUMN[2]], FINDING_COLUMN, ...REASON_COLUMNS])),
  ];
}

function showCompliance() {
  byId("compliance").hidden = byId("compliance-link").hidden = !report.compliance.length;
  fill(byId("compliance-legend"), report.complianceLegend);
  fill(byId("standards"), [...groupBy(report.compliance, (rule) => rule.standard)].map(([standard, rules]) =>
    [make("h3", standard), rulesTable(rules), rules.map(breachesOf)]));
}
