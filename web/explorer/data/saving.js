// Downloads: tables as CSV, networks as GEXF and GraphML, and drawings as SVG and PNG.

import { fill, h, set, svg } from "./dom.js";

const KEPT_MS = 60_000;
const PNG_SCALE = 2;
// The CSS properties that are copied onto each element of a saved SVG, which has no stylesheet.
const PAINT = (
  "display visibility opacity fill fill-opacity stroke stroke-width stroke-dasharray stroke-linejoin stroke-linecap " +
  "paint-order text-anchor font-size font-style font-weight"
).split(" ");

/** A row of buttons. `formats` maps each format's name to a function that gives its content, maybe later. */
export function downloads(label, formats) {
  const failure = h("span");
  const stem = label
    .toLowerCase()
    .replace(/^the /, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-");
  async function save(format) {
    try {
      const href = URL.createObjectURL(new Blob([await formats[format]()]));
      h("a", { href, download: `${stem}.${format.toLowerCase()}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
      fill(failure);
    } catch (error) {
      fill(failure, h("span", { role: "alert" }, error.message));
    }
  }
  const button = (format) =>
    h(
      "button.quiet",
      { type: "button", "aria-label": `${label} as ${format}`, onclick: () => save(format) },
      format,
    );
  return h("p.downloads", "Download", Object.keys(formats).map(button), failure);
}

/** `records` are an answer's objects, or `{columns, rows}`. */
export const asCsv = (label, records) => downloads(label, { CSV: () => csvOf(records) });

/** The byte order mark at its start tells Excel that it is UTF-8. */
export function csvOf(records) {
  const { columns, rows } = Array.isArray(records) ? tableOf(records) : records;
  return `\ufeff${[columns, ...rows].map((row) => `${row.map(csvCell).join(",")}\r\n`).join("")}`;
}

/** An object within a record gets a column for each of its own keys, as `why.plot`. */
function tableOf(records) {
  const entriesOf = (record, prefix = "") =>
    Object.entries(record).flatMap(([key, value]) =>
      value?.constructor === Object ? entriesOf(value, `${prefix}${key}.`) : [[prefix + key, value]],
    );
  const flat = records.map((record) => new Map(entriesOf(record)));
  const columns = [...new Set(flat.flatMap((record) => [...record.keys()]))];
  return { columns, rows: flat.map((record) => columns.map((name) => record.get(name))) };
}

/** A text that a spreadsheet would run as a formula gets an apostrophe first. */
function csvCell(value) {
  if (value == null || ["number", "boolean"].includes(typeof value)) return value ?? "";
  const isFlat = [value].flat().every((item) => typeof item !== "object");
  const text = isFlat ? [value].flat().join("; ") : JSON.stringify(value);
  return `"${text.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
}

/** Nodes are `{id, name, title}`, and edges `{from, to, label, arrow, weight, origin}`. */
export function gexfOf(nodes, edges) {
  const tag = tagsOf("http://www.gexf.net/1.2draft");
  const declared = (owner, title) =>
    tag("attributes", { class: owner }, tag("attribute", { id: title, title, type: "string" }));
  const value = (title, value) => value && tag("attvalues", {}, tag("attvalue", { for: title, value }));
  const edge = ({ from, to, label, weight, origin }, id) =>
    tag("edge", { id, source: from, target: to, label, weight }, value("origin", origin));
  const isDirected = edges.some(({ arrow }) => arrow);
  return xmlOf(
    tag(
      "gexf",
      { version: "1.2" },
      tag(
        "graph",
        { defaultedgetype: isDirected ? "directed" : "undirected" },
        declared("node", "detail"),
        declared("edge", "origin"),
        tag(
          "nodes",
          {},
          nodes.map(({ id, name, title }) => tag("node", { id, label: name }, value("detail", title))),
        ),
        tag("edges", {}, edges.map(edge)),
      ),
    ),
  );
}

export function graphmlOf(nodes, edges) {
  const tag = tagsOf("http://graphml.graphdrawing.org/xmlns");
  const key = (owner, name, type = "string") =>
    tag("key", { id: `${owner}-${name}`, for: owner, "attr.name": name, "attr.type": type });
  const data = (owner, values) =>
    Object.entries(values).map(
      ([name, value]) => value != null && tag("data", { key: `${owner}-${name}` }, value),
    );
  return xmlOf(
    tag(
      "graphml",
      {},
      [key("node", "label"), key("node", "detail")],
      [key("edge", "label"), key("edge", "origin"), key("edge", "weight", "double")],
      tag(
        "graph",
        { edgedefault: edges.some(({ arrow }) => arrow) ? "directed" : "undirected" },
        nodes.map(({ id, name, title }) => tag("node", { id }, data("node", { label: name, detail: title }))),
        edges.map(({ from, to, label, origin, weight }) =>
          tag("edge", { source: from, target: to }, data("edge", { label, origin, weight })),
        ),
      ),
    ),
  );
}

const tagsOf =
  (namespace) =>
  (name, attributes, ...children) =>
    fill(set(document.createElementNS(namespace, name), attributes), children);

/** XML has no way to write most control characters. */
const xmlOf = (root) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(root)}\n`.replace(
    /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g,
    " ",
  );

/** The formats of a drawing in SVG, as it is shown. */
export const picturesOf = (surface) => ({ SVG: () => svgOf(surface), PNG: () => pngOfSvg(surface) });

function svgOf(surface) {
  const { width, height } = surface.getBoundingClientRect();
  const [copy, originals] = [surface.cloneNode(true), [...surface.querySelectorAll("*")]];
  copy.querySelectorAll("*").forEach((element, at) => {
    const style = getComputedStyle(originals[at]);
    set(element, Object.fromEntries(PAINT.map((name) => [name, style.getPropertyValue(name)])));
    set(element, { href: null, tabindex: null, role: null });
    // Another font may stand in for the page's, and must take no more room.
    const textLength = !element.firstElementChild && originals[at].getComputedTextLength?.();
    if (textLength) set(element, { textLength, lengthAdjust: "spacingAndGlyphs" });
  });
  copy.prepend(svg("rect", { width, height, fill: backgroundOf(surface) }));
  const font = "STIXGeneral, 'Times New Roman', serif";
  return xmlOf(set(copy, { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": font }));
}

async function pngOfSvg(surface) {
  const image = h("img", { src: URL.createObjectURL(new Blob([svgOf(surface)], { type: "image/svg+xml" })) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return pngOf(surface, image);
}

/** `image` is what to paint, unless the surface is a canvas itself. */
export function pngOf(surface, image = surface) {
  const { width, height } = surface.getBoundingClientRect();
  const canvas = h("canvas", {
    width: Math.round(PNG_SCALE * width),
    height: Math.round(PNG_SCALE * height),
  });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: backgroundOf(surface) });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

const backgroundOf = (surface) => getComputedStyle(surface).getPropertyValue("--card");
