// A treemap of folders and files. It is laid out in fixed units and placed in percent, so it scales, also on paper.

const MAP = { width: 1150, height: 420, heading: 19, leastArea: 1500, mostTiles: 120 };

function makeTree() {
  const node = (name, path, parent) => ({ name, path, parent, children: new Map(), counts: LEVELS.map(() => 0), size: 0 });
  const root = node("All files", "", null);
  const leaves = report.files.map(({ path }) => {
    let at = root;
    for (const name of path.match(/\/?[^/]+\/?/g)) {
      if (!at.children.has(name)) at.children.set(name, node(name, at.path + name, at));
      at = at.children.get(name);
    }
    return at;
  });
  for (const entry of functions) {
    for (let at = leaves[entry.file]; at; at = at.parent) {
      at.counts[entry.level]++;
      at.size++;
    }
  }
  return root;
}

/** Largest first. A folder that holds one folder is shown as one with it, and the smallest share a tile. */
function partsOf(folder) {
  const parts = [...folder.children.values()].map((part) => {
    while (part.children.size === 1 && [...part.children.values()][0].children.size) [part] = part.children.values();
    return { ...part, name: part.path.slice(folder.path.length), parent: folder };
  }).sort((a, b) => b.size - a.size);
  if (parts.length <= MAP.mostTiles) return parts;
  const rest = parts.splice(MAP.mostTiles - 1);
  const counts = LEVELS.map((_, level) => rest.reduce((sum, part) => sum + part.counts[level], 0));
  parts.push({ name: `${number(rest.length)} more`, path: folder.path, parent: folder, counts, isRest: true,
    size: counts.reduce((a, b) => a + b), children: new Map(rest.map((part) => [part.name, part])) });
  return parts.sort((a, b) => b.size - a.size);
}

/** Squarified layout: a strip along the shorter side grows while that makes its tiles more nearly square. */
function layOut(parts, { x, y, width, height }, place) {
  const scale = width * height / parts.reduce((sum, part) => sum + part.size, 0);
  for (let start = 0, end = 0; start < parts.length; start = end) {
    const isColumn = width >= height;
    const side = isColumn ? height : width;
    let area = 0;
    for (let best = Infinity; end < parts.length; end++) {
      const grown = area + parts[end].size * scale;
      const square = (grown / side) ** 2;
      const worst = Math.max(parts[start].size * scale / square, square / (parts[end].size * scale));
      if (worst > best) break;
      [best, area] = [worst, grown];
    }
    const depth = area / side;
    let offset = 0;
    for (const part of parts.slice(start, end)) {
      const length = part.size * scale / depth;
      place(part, isColumn ? { x, y: y + offset, width: depth, height: length }
        : { x: x + offset, y, width: length, height: depth });
      offset += length;
    }
    if (isColumn) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
}

function addTile(kind, part, box, content) {
  const tile = button(kind, content, () => (part.children.size ? zoomTo(part) : listFunctions({ in: part.path })));
  const levels = part.counts.flatMap((value, level) => (value ? `${number(value)} ${LEVELS[level]}` : []));
  tile.title = tile.ariaLabel = `${part.isRest ? part.name : part.path}: ${levels.join(", ")}`;
  tile.tabIndex = byId("tiles").children.length ? -1 : 0;
  Object.assign(tile.style, {
    left: `${100 * box.x / MAP.width}%`, width: `${100 * box.width / MAP.width}%`,
    top: `${100 * box.y / MAP.height}%`, height: `${100 * box.height / MAP.height}%`,
  });
  byId("tiles").append(tile);
}

function placePart(part, box) {
  const inside = { ...box, y: box.y + MAP.heading, height: box.height - MAP.heading };
  const hasRoom = inside.height > 24 && inside.width * inside.height > MAP.leastArea * part.children.size;
  if (part.children.size && hasRoom && !part.isRest) {
    addTile("button.folder", part, { ...box, height: MAP.heading }, `${part.name} ${number(part.size)}`);
    layOut(partsOf(part), inside, placePart);
    return;
  }
  const defects = part.counts[NONE] > 0 && make("b", `\u2716${part.counts[NONE]} `);
  const name = box.width > 110 ? part.name : part.name.replace(/(?<=.)\.\w+$/, "");
  const label = box.width > 48 && box.height > 34 && make("span.label", defects, breakable(name, /(?=_)/));
  addTile("button.tile", part, box, [bands(part.counts), label]);
}

function showMap(folder) {
  const crumbs = [make("b", folder.name)];
  for (let at = folder.parent; at; at = at.parent) {
    const target = at;
    crumbs.unshift(button("button.link", at.name, () => zoomTo(target)), " \u203a ");
  }
  fill(byId("crumbs"), crumbs, " \u00b7 ",
    button("button.link", count(folder.size, "function"), () => listFunctions({ in: folder.path })));
  fill(byId("tiles")).hidden = !folder.size;
  layOut(partsOf(folder), { x: 0, y: 0, width: MAP.width, height: MAP.height }, placePart);
}

function zoomTo(folder) {
  showMap(folder);
  byId("tiles").firstChild.focus();
}

byId("tiles").onkeydown = (event) => {
  const { previousSibling, nextSibling } = event.target;
  const next = { ArrowLeft: previousSibling, ArrowUp: previousSibling, ArrowRight: nextSibling, ArrowDown: nextSibling }[event.key];
  if (!next || event.altKey) return;
  event.preventDefault();
  next.focus();
};
