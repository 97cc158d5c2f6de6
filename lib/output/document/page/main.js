// Picks the view from the address, and handles the keys and printing.

const overview = { address: "#", top: 0, focus: null };

function showAddressedFunction({ id, path }) {
  const entry = functions.find((each) => each.id === id && each.path === path);
  if (entry) showFunction(entry);
  else showMissing(id, path);
}

/** A return from a function to the view that it was opened from finds the reader's place again. */
function showAddress() {
  const address = readAddress();
  const isFunction = address.id !== undefined;
  const wasOverview = !byId("overview").hidden;
  if (isFunction && wasOverview) Object.assign(overview, { top: scrollY, focus: document.activeElement });
  byId("overview").hidden = isFunction;
  byId("function").hidden = !isFunction;
  document.title = isFunction ? `${address.id} \u00b7 ${report.title}` : report.title;
  if (isFunction) {
    showAddressedFunction(address);
    byId("function").focus({ preventScroll: true });
    scrollTo(0, 0);
    return;
  }
  const here = overviewAddress(address.section, address.filters);
  const isReturn = !wasOverview && here === overview.address;
  overview.address = here;
  setFilters(address.filters);
  if (isReturn) {
    overview.focus?.focus({ preventScroll: true });
    scrollTo(0, overview.top);
  } else if (address.section) {
    goToSection(address.section);
  } else {
    scrollTo(0, 0);
  }
}

function goToSection(section) {
  byId(section).focus({ preventScroll: true });
  byId(section).scrollIntoView();
}

function visit(address) {
  if (address !== (location.hash || "#")) history.pushState(null, "", address);
  showAddress();
}

function visitSection(section, filters = table.filters) {
  visit(overviewAddress(section, filters));
  goToSection(section);
}

/** Changes some filters in place: typing a word must not leave a step in the history for each letter. */
function refine(changes) {
  setFilters({ ...table.filters, page: "", ...changes });
  overview.address = overviewAddress("functions", table.filters);
  history.replaceState(null, "", overview.address);
}

function leaveFunction() {
  if (!byId("function").hidden) visit(overview.address);
}

function setPrinting(value) {
  isPrinting = value;
  if (byId("function").hidden) {
    showOverview();
    showRows();
  } else {
    showAddressedFunction(readAddress());
  }
}

addEventListener("popstate", showAddress);
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches?.("input, select")) return;
  if (event.key === "Escape") leaveFunction();
  if (event.key === "/") {
    event.preventDefault();
    visitSection("functions");
    byId("search").focus();
  }
});
// A link to a section keeps the filters.
document.querySelector("nav").onclick = (event) => {
  if (!event.target.hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visitSection(event.target.hash.slice(1));
};

history.scrollRestoration = "manual";
showOverview();
showMap(makeTree());
setUpTable();
showAddress();
