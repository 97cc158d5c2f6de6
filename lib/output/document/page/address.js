// The address holds the whole view, so that it can be cited and Back returns to it. That of a function is
// #file=PATH&function=ID, and that of the overview is #SECTION&search=WORDS&level=NAME&show=TRAIT&in=PATH&sort=COLUMN&page=N.

const FILTER_KEYS = ["search", "level", "show", "in", "sort", "page"];
const SECTIONS = [...document.querySelectorAll("#overview > section")].map((section) => section.id);

/** Either `id` and `path` of a function, or the overview's `section`, which may be undefined, and `filters`. */
function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (parts.has("function")) return { id: parts.get("function"), path: parts.get("file") };
  return {
    section: SECTIONS.find((name) => parts.has(name)),
    filters: Object.fromEntries(FILTER_KEYS.map((key) => [key, parts.get(key) ?? ""])),
  };
}

function overviewAddress(section, filters) {
  const set = FILTER_KEYS.filter((key) => filters[key]).map((key) => [key, filters[key]]);
  return `#${[section, String(new URLSearchParams(set))].filter(Boolean).join("&")}`;
}
