// Where the nodes of a network go: distances on the page follow distances in the graph.
// The method is Zheng, Pawar and Goodman's, "Graph Drawing by Stochastic Gradient Descent", with a fixed seed.

const ROUNDS = 40;
const ROOM_PER_NODE = 170; // pixels across, so that a few nodes do not fly to the corners of a large frame
const CLEARANCE = 26; // pixels between a node and a line that passes it
const FEW_LINES = 80; // with more lines than this, nodes are not pushed off them: there is no room
const STRETCH = 2; // how much wider than high the frame may pull the picture, or the reverse

/** Points in units of one edge. They depend on nothing but the network, so an address always looks the same. */
export function layOut(nodes, edges) {
  const stages = [...new Set(nodes.map((node) => node.stage ?? 0))].sort((a, b) => a - b);
  return stages.reduce((earlier, stage) => {
    const present = nodes.filter((node) => (node.stage ?? 0) <= stage);
    const ids = new Set(present.map((node) => node.id));
    return grow(
      present,
      edges.filter(({ from, to }) => ids.has(from) && ids.has(to)),
      earlier,
    );
  }, new Map());
}

/** Nodes that have a point in `earlier` start from there. */
function grow(nodes, edges, earlier) {
  const random = seeded();
  const rows = new Map(nodes.map((node, row) => [node.id, row]));
  const distances = shortestPaths(
    nodes.length,
    edges.map((edge) => [rows.get(edge.from), rows.get(edge.to), edge.length ?? 1]),
  );
  const known = nodes.flatMap((node, row) => (earlier.has(node.id) ? [row] : []));
  const points = nodes.map((node, row) => {
    if (earlier.has(node.id)) return { ...earlier.get(node.id) };
    const nearest = known.reduce((a, b) => (distances[row][b] < distances[row][a] ? b : a), known[0]);
    const { x, y } = earlier.get(nodes[nearest]?.id) ?? { x: 0, y: 0 };
    return { x: x + random() - 0.5, y: y + random() - 0.5 };
  });
  const pairs = points.flatMap((_, a) =>
    points.slice(0, a).map((_, b) => [points[a], points[b], distances[a][b]]),
  );
  const first = known.length > 1 ? 2 : pairs.reduce((most, pair) => Math.max(most, pair[2] ** 2), 1);
  for (let round = 0; round < ROUNDS; round++) {
    const rate = first * (0.01 / first) ** (round / (ROUNDS - 1));
    for (const [a, b, wanted] of shuffle(pairs, random)) {
      const [dx, dy] = [a.x - b.x, a.y - b.y];
      const length = Math.hypot(dx, dy) || 1e-6;
      const pull = (Math.min(rate / wanted ** 2, 1) * (length - wanted)) / (2 * length);
      a.x -= pull * dx;
      a.y -= pull * dy;
      b.x += pull * dx;
      b.y += pull * dy;
    }
  }
  if (known.length < 2) layFlat(points);
  return new Map(nodes.map((node, row) => [node.id, points[row]]));
}

/**
 * The points in pixels of a frame. As far as they can be, they are pushed apart until each has its room of
 * `{width, height}`, and off the `lines` between other points, which are pairs of their positions in the list.
 */
export function fitInto(points, rooms, lines, width, height) {
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  const margin = { x: Math.min(110, width / 7), y: 50 };
  const [wide, high] = [
    [xs, width - 2 * margin.x],
    [ys, height - 2 * margin.y],
  ].map(
    ([values, size]) =>
      Math.min(size, ROOM_PER_NODE * points.length ** 0.6) /
      (Math.max(...values) - Math.min(...values) || 1e-6),
  );
  const middle = (values) => (Math.max(...values) + Math.min(...values)) / 2;
  const [midX, midY] = [middle(xs), middle(ys)];
  const placed = points.map(({ x, y }) => ({
    x: width / 2 + (x - midX) * Math.min(wide, high * STRETCH),
    y: height / 2 + (y - midY) * Math.min(high, wide * STRETCH),
  }));
  // In a crowded frame each gets less, or the pushing would wipe out the network's shape.
  const share = Math.min(
    1,
    Math.sqrt((0.3 * width * height) / rooms.reduce((sum, room) => sum + room.width * room.height, 0)),
  );
  for (let round = 0; round < ROUNDS; round++) {
    placed.forEach((a, row) => {
      for (let other = 0; other < row; other++) pushApart(a, placed[other], rooms[row], rooms[other], share);
      if (lines.length <= FEW_LINES) for (const [from, to] of lines) pushOff(a, placed[from], placed[to]);
      a.x = Math.min(Math.max(a.x, margin.x / 2), width - margin.x / 2);
      a.y = Math.min(Math.max(a.y, margin.y * 0.8), height - margin.y * 0.8);
    });
  }
  return placed;
}

function pushApart(a, b, one, other, share) {
  const overlap = {
    x: (share * (one.width + other.width)) / 2 - Math.abs(a.x - b.x),
    y: (share * (one.height + other.height)) / 2 - Math.abs(a.y - b.y),
  };
  if (overlap.x <= 0 || overlap.y <= 0) return;
  const axis = overlap.x < overlap.y ? "x" : "y";
  const step = (overlap[axis] / 3) * (a[axis] < b[axis] ? -1 : 1);
  a[axis] += step;
  b[axis] -= step;
}

function pushOff(point, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / length;
  const aside = ((point.y - from.y) * dx - (point.x - from.x) * dy) / length;
  if (!(along > 1 && along < length - 1 && Math.abs(aside) < CLEARANCE)) return;
  const step = ((CLEARANCE - Math.abs(aside)) * (aside < 0 ? -1 : 1)) / (4 * length);
  for (const [moved, share] of [
    [point, 1],
    [from, along / length - 1],
    [to, -along / length],
  ]) {
    moved.x -= share * step * dy;
    moved.y += share * step * dx;
  }
}

/** Floyd and Warshall. Nodes that no path joins are put a little further apart than any that one does. */
function shortestPaths(size, edges) {
  const distances = Array.from({ length: size }, (_, row) =>
    new Float64Array(size).fill(Infinity).fill(0, row, row + 1),
  );
  for (const [a, b, length] of edges) distances[a][b] = distances[b][a] = Math.min(length, distances[a][b]);
  distances.forEach((through, via) => {
    for (const row of distances) {
      for (let end = 0; end < size; end++) row[end] = Math.min(row[end], row[via] + through[end]);
    }
  });
  const longest = Math.max(1, ...distances.map((row) => Math.max(...row.filter(Number.isFinite))));
  return distances.map((row) => row.map((distance) => Math.min(distance, longest + 0.3)));
}

/** Turn the points so that their longest axis lies level. */
function layFlat(points) {
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [midX, midY] = [mean(({ x }) => x), mean(({ y }) => y)];
  const angle =
    Math.atan2(
      mean(({ x, y }) => 2 * (x - midX) * (y - midY)),
      mean(({ x, y }) => (x - midX) ** 2 - (y - midY) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const point of points)
    [point.x, point.y] = [point.x * cos + point.y * sin, point.y * cos - point.x * sin];
}

function shuffle(items, random) {
  for (let at = items.length - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1));
    [items[at], items[other]] = [items[other], items[at]];
  }
  return items;
}

function seeded(state = 1) {
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
