// The changes since a revision: what changed, from what to what, and who accepted it.

const DIFF_TAGS = { "+": "ins", "-": "del", " ": "span", "@": "span.hint" };

function diffOf(text) {
  return make("div.diff", text.split("\n").map((line) => make(DIFF_TAGS[line[0]], line === "@@" ? "\u22ef" : line)));
}

function changeCard(change) {
  return make(change.recorded ? "div.change" : "div.change.unaccepted",
    make("p", make("b", change.kind), " ", subjectOf(change), " ", placeOf(change.file, change.line)),
    make("dl", terms([
      ["Level", change.message],
      ["What changed", change.details.length > 0 && change.details.map((sentence) => make("div", sentence))],
      ["Accepted", change.acceptance],
      ["Reason", change.reason],
    ])),
    change.diff && diffOf(change.diff));
}

function showChanges() {
  byId("changes").hidden = byId("changes-link").hidden = !report.since;
  fill(byId("changes-title"), `Changes since ${report.since}`);
  fill(byId("change-list"), report.changes.length ? cardsOf(report.changes, changeCard, 25) : nothing("Nothing has changed."));
}
