// Picks the view from the address, and handles the keys and printing.

const overview = { top: 0, focus: null };

function switchTo(entry) {
  const wasOverview = !byId("overview").hidden;
  if (entry && wasOverview) Object.assign(overview, { top: scrollY, focus: document.activeElement });
  byId("overview").hidden = Boolean(entry);
  byId("function").hidden = !entry;
  document.title = entry ? `${entry.id} \u00b7 ${report.title}` : report.title;
  if (entry) {
    showFunction(entry);
    byId("function").focus({ preventScroll: true });
    scrollTo(0, 0);
  } else if (!wasOverview) {
    overview.focus?.focus({ preventScroll: true });
    scrollTo(0, overview.top);
  }
}

function addressedFunction() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [id, path] = [address.get("function"), address.get("file")];
  return id === null ? undefined : functions.find((entry) => entry.id === id && entry.path === path);
}

function leaveFunction() {
  if (byId("function").hidden) return;
  history.pushState(null, "", "#");
  switchTo(undefined);
}

function setPrinting(value) {
  isPrinting = value;
  if (byId("function").hidden) {
    showOverview();
    showRows();
  } else {
    showFunction(addressedFunction());
  }
}

addEventListener("hashchange", () => switchTo(addressedFunction()));
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches?.("input, select")) return;
  if (event.key === "Escape") leaveFunction();
  if (event.key === "/") {
    event.preventDefault();
    leaveFunction();
    byId("functions").scrollIntoView();
    byId("search").focus();
  }
});
// A section must be in sight before the browser follows a link to it.
document.querySelector("nav").onclick = (event) => { if (event.target.hash) switchTo(undefined); };

history.scrollRestoration = "manual";
showOverview();
showMap(makeTree());
setUpTable();
switchTo(addressedFunction());
