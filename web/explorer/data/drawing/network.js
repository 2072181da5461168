// A network as SVG.
// A node is {id, name, tone, radius, note, title, strong, at, away, stage}: `at` fixes its place, as shares of the
// frame, and `away` the side of its label. Those of a later `stage` are laid out round the earlier ones.
// An edge is {from, to, label, tone, width, length, bend, arrow, dashed, yours, faint, onPick, links}: `links` are
// those that it stands for, which a download lists.

import { fill, h, set, svg } from "../dom.js";
import { downloads, gexfOf, graphmlOf, picturesOf } from "../saving.js";
import { FONT, LINE_HEIGHT, placesRound, Room, SMALL_FONT, textWidth, wrapped } from "./labels.js";
import { fitInto, layOut } from "./layout.js";
import { byArrow, Viewport } from "./viewport.js";

const GLIDE_MS = 350;
const FEW_EDGES = 24; // with more edges than this, only those at the active node are labelled

export class Network {
  #nodes = new Map();
  #edges = [];
  #points = new Map();
  #shape;
  #selected;
  #hovered;
  #glide;
  #layers = { edges: svg("g"), captions: svg("g", { "aria-hidden": "true" }), nodes: svg("g") };

  /** `files` may give other formats to download, or better ones. */
  constructor(label, onPick, files = {}) {
    this.onPick = onPick;
    const surface = svg(
      "svg.network",
      {
        role: "group",
        tabindex: -1,
        "aria-label": `${label}. Arrow keys move between nodes, and Enter chooses one.`,
      },
      Object.values(this.#layers),
    );
    this.viewport = new Viewport(surface, {
      paint: () => this.#paint(),
      resize: () => this.#arrange(false),
      grab: (event) => this.#grab(event),
    });
    const written = (write) => () =>
      write(
        [...this.#nodes.values()],
        this.#edges.flatMap((edge) => edge.links ?? [edge]),
      );
    const formats = { ...picturesOf(surface), GEXF: written(gexfOf), GraphML: written(graphmlOf), ...files };
    this.element = h("div", this.viewport.element, downloads(label, formats));
  }

  draw(nodes, edges, selected = undefined) {
    const focused = [...this.#nodes.values()].find((node) => node.element === document.activeElement);
    const earlier = this.#nodes;
    this.#nodes = new Map(nodes.map((node) => [node.id, this.#makeNode(node, earlier.get(node.id))]));
    this.#edges = edges
      .filter((edge) => edge.from !== edge.to && this.#nodes.has(edge.from) && this.#nodes.has(edge.to))
      .sort((a, b) => `${a.from} ${a.to}`.localeCompare(`${b.from} ${b.to}`))
      .map((edge) => this.#makeEdge(edge));
    [this.#selected, this.#hovered] = [this.#nodes.get(selected), undefined];
    fill(
      this.#layers.edges,
      this.#edges.map((edge) => edge.element),
    );
    fill(
      this.#layers.captions,
      this.#edges.map((edge) => edge.caption),
    );
    fill(
      this.#layers.nodes,
      [...this.#nodes.values()].map((node) => node.element),
    );
    this.#selected?.element.setAttribute("aria-current", "true");
    this.#giveTabStop(this.#nodes.get(focused?.id) ?? this.#selected ?? this.#nodes.get(nodes[0]?.id));
    this.#nodes.get(focused?.id)?.element.focus({ preventScroll: true });

    const pulling = nodes[0]?.at ? [] : this.#edges.filter((edge) => edge.length !== Infinity);
    const shape = JSON.stringify([
      nodes.map(({ id, at, stage, note }) => [id, at, stage, note]),
      pulling.map(({ from, to, length }) => [from, to, length]),
    ]);
    if (shape === this.#shape) return this.#paint();
    this.#shape = shape;
    if (!nodes[0]?.at) this.#points = layOut(nodes, pulling);
    this.#arrange(true);
  }

  #makeNode(given, earlier) {
    const node = { radius: 8, x: earlier?.x, y: earlier?.y, ...given, neighbours: new Set() };
    const lines = wrapped(node.name);
    const widthIn = (font) =>
      Math.max(...lines.map((line) => textWidth(line, font)), textWidth(node.note ?? "", SMALL_FONT));
    const height = (lines.length + Boolean(node.note)) * LINE_HEIGHT;
    node.size = { width: widthIn(node.strong ? `bold ${FONT}` : FONT), height };
    // Its room is the same whether it is chosen or not, so that the layout is too.
    node.room = {
      width: Math.max(widthIn(FONT), 2 * node.radius) + 16,
      height: height + 2 * node.radius + 8,
    };
    const line = (selector, text, at) =>
      svg(selector, { x: 0, y: (at + 0.78) * LINE_HEIGHT - node.size.height / 2 }, text);
    node.label = svg(
      "text.name",
      lines.map((text, at) => line("tspan", text, at)),
      node.note && line("tspan.note", node.note, lines.length),
    );
    const hover = (target) => () => {
      this.#hovered = target;
      this.#paint();
    };
    node.element = svg(
      "g.node",
      {
        role: "button",
        tabindex: -1,
        "aria-label": [node.name, node.title, node.note].filter(Boolean).join(", "),
        "data-tone": node.tone,
        "data-strong": node.strong,
        onclick: () => this.onPick(node.id),
        onkeydown: (event) => this.#press(event, node),
        onpointerenter: hover(node),
        onpointerleave: hover(undefined),
      },
      svg("title", [node.name, node.title].filter(Boolean).join("\n")),
      svg("circle.halo", { r: node.radius + 5 }),
      svg("circle.body", { r: node.radius }),
      node.label,
    );
    return node;
  }

  #makeEdge(given) {
    const edge = { ...given, a: this.#nodes.get(given.from), b: this.#nodes.get(given.to) };
    edge.a.neighbours.add(edge.b);
    edge.b.neighbours.add(edge.a);
    edge.line = svg("path.line", { "stroke-width": edge.width ?? 1.2 });
    edge.head = edge.arrow && svg("path.head");
    edge.target = edge.onPick && svg("path.target", { onclick: edge.onPick });
    edge.element = svg(
      "g.edge",
      {
        "data-tone": edge.tone,
        "data-dashed": edge.dashed,
        "data-yours": edge.yours,
        "data-faint": edge.faint,
      },
      edge.line,
      edge.head,
      edge.target,
    );
    edge.caption = edge.label && svg("text.caption", { dy: 4 }, edge.label);
    edge.size = { width: edge.label ? textWidth(edge.label, SMALL_FONT) + 8 : 0, height: 15 };
    return edge;
  }

  #arrange(gliding) {
    const { width, height } = this.viewport;
    const nodes = [...this.#nodes.values()];
    if (!width || !nodes.length) return;
    const lines = this.#edges
      .filter((edge) => !edge.faint && !edge.bend)
      .map(({ a, b }) => [nodes.indexOf(a), nodes.indexOf(b)]);
    const goals = nodes[0].at
      ? nodes.map(({ at }) => ({ x: at[0] * width, y: at[1] * height }))
      : fitInto(
          nodes.map((node) => this.#points.get(node.id)),
          nodes.map((node) => node.room),
          lines,
          width,
          height,
        );
    // A new node comes out of a neighbour that was there before.
    const starts = nodes.map((node, row) => ({
      ...([node, ...node.neighbours].find((own) => own.x !== undefined) ?? goals[row]),
    }));
    const moves = gliding && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const began = performance.now();
    const step = () => {
      const left = moves ? Math.max(1 - (performance.now() - began) / GLIDE_MS, 0) ** 3 : 0;
      nodes.forEach(({ id }, row) => {
        for (const axis of "xy")
          this.#nodes.get(id)[axis] = goals[row][axis] + (starts[row][axis] - goals[row][axis]) * left;
      });
      this.viewport.reset();
      if (left) this.#glide = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.#glide);
    step();
  }

  #paint() {
    const nodes = [...this.#nodes.values()];
    if (!nodes.length || nodes.some((node) => node.x === undefined)) return;
    const room = new Room(this.viewport.width, this.viewport.height);
    const active = this.#hovered ?? this.#selected;
    for (const node of nodes) {
      node.on = this.viewport.toScreen(node);
      room.reserve({ ...node.on, width: 2 * node.radius, height: 2 * node.radius });
      const dim = this.#hovered && node !== active && !active.neighbours.has(node);
      set(node.element, { transform: `translate(${node.on.x} ${node.on.y})`, "data-dim": dim });
    }
    const rank = (node) => 1000 * (node === this.#selected) + 100 * Boolean(node.strong) + node.radius;
    for (const node of nodes.sort((a, b) => rank(b) - rank(a))) {
      const places = placesRound(
        node.on,
        node.radius + 3 * (node === this.#selected),
        node.size,
        node.away ?? awayFromEdges(node),
      );
      const place = room.takeFirst(places);
      const { x, y } = place ?? places[0];
      set(node.label, { transform: `translate(${x - node.on.x} ${y - node.on.y})`, "data-crowded": !place });
    }
    const touches = (edge) => edge.a === active || edge.b === active;
    const few = !this.#hovered && this.#edges.filter((edge) => !edge.faint).length <= FEW_EDGES;
    for (const edge of this.#edges.toSorted((a, b) => touches(b) - touches(a))) {
      set(edge.element, { "data-active": touches(edge), "data-dim": this.#hovered && !touches(edge) });
      paintEdge(edge, touches(edge) || (few && !edge.faint) ? room : undefined);
    }
  }

  #press(event, node) {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      return this.onPick(node.id);
    }
    const next = byArrow(event, node, this.#nodes.values());
    if (!next) return;
    this.#giveTabStop(next);
    this.viewport.reveal(next);
    next.element.focus({ preventScroll: true });
  }

  #giveTabStop(chosen) {
    for (const node of this.#nodes.values()) node.element.tabIndex = node === chosen ? 0 : -1;
  }

  #grab(event) {
    const node = [...this.#nodes.values()].find((own) => own.element.contains(event.target));
    return (
      node &&
      ((dx, dy) => {
        Object.assign(node, { x: node.x + dx, y: node.y + dy });
        this.#paint();
      })
    );
  }
}

/** The middle of the widest gap between a node's edges. */
function awayFromEdges({ on, neighbours }) {
  const angles = [...neighbours]
    .map((other) => Math.atan2(other.on.y - on.y, other.on.x - on.x))
    .sort((a, b) => a - b);
  const gaps = angles.map((angle, at) => (angles[at + 1] ?? angles[0] + 2 * Math.PI) - angle);
  const widest = gaps.indexOf(Math.max(...gaps));
  const middle = angles.length ? angles[widest] + gaps[widest] / 2 : Math.PI / 2;
  return { x: Math.cos(middle), y: Math.sin(middle) };
}

/** Its caption is shown only if `room` is given and has a place for it. */
function paintEdge({ a, b, line, head, target, caption, size, bend = 0 }, room) {
  const [dx, dy] = [b.on.x - a.on.x, b.on.y - a.on.y];
  const length = Math.hypot(dx, dy) || 1;
  const along = (distance, offset = 0) => {
    const aside = offset + 4 * bend * distance * (1 - distance / length);
    return {
      x: a.on.x + (dx * distance - dy * aside) / length,
      y: a.on.y + (dy * distance + dx * aside) / length,
    };
  };
  const path = (...points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  const end = length - b.radius - 2;
  const [pieces, span] = [bend ? 16 : 1, (head ? end - 6 : end + 2) - a.radius];
  const d = path(...Array.from({ length: pieces + 1 }, (_, at) => along(a.radius + (span * at) / pieces)));
  for (const element of [line, target]) element?.setAttribute("d", d);
  if (head) set(head, { d: path(along(end), along(end - 8, 3.5), along(end - 8, -3.5)) });
  if (!caption) return;
  const place = room?.takeFirst(
    [0.5, 0.62, 0.38, 0.72, 0.28].map((share) => ({ ...along(share * length), ...size })),
  );
  set(caption, { x: place?.x, y: place?.y, visibility: place ? null : "hidden" });
}
