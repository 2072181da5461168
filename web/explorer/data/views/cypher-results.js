// A query's result as a table, or as the graph of the nodes in it.

import { go, nodeHref } from "../address.js";
import { post } from "../api.js";
import { h, joined } from "../dom.js";
import { Network } from "../drawing/network.js";
import { edgesOf, legendOf, nodeOf } from "../drawing/subgraph.js";
import { hint, table } from "../parts.js";
import { count, number, shortened } from "../words.js";

const MOST_NODES = 150;
const MOST_ITEMS = 40; // of a list in a cell
const CELL_LENGTH = 2000;

const cutNote = ({ truncated, rows }) =>
  truncated &&
  h(
    "p.notice",
    `The result was cut after ${count(rows.length, "row")}. For more, run the query with `,
    h("code", "loregraph cypher"),
    ".",
  );
const isOurs = (value) => value?._labels?.includes?.("Loregraph") && typeof value.id === "string";
const nameOf = (node) => String(node.title ?? node.name ?? node.id ?? node._labels[0] ?? "node");
const looksLikeId = (value) => typeof value === "string" && /^[^\n]{1,200}[:/][^\s][^\n]{0,300}$/.test(value);

export function tableOf(result) {
  const { columns, rows } = result;
  if (!rows.length) return hint("The query found no rows.");
  const numeric = columns.map((_, at) =>
    rows.every((row) => row[at] === null || typeof row[at] === "number"),
  );
  const cell = (value, at) =>
    h(
      numeric[at] ? "td.number" : "td",
      columns[at] === "id" && looksLikeId(value) ? h("a", { href: nodeHref(value) }, value) : shown(value),
    );
  return [
    cutNote(result) || hint(count(rows.length, "row")),
    table(
      "The result",
      columns.map((name, at) => h(numeric[at] ? "th.number" : "th", { scope: "col" }, name)),
      rows.map((row) => row.map(cell)),
      result,
    ),
  ];
}

/** The result's own relationships or, if it has none, the stored links among its nodes and ids. */
export async function graphOf(result, signal) {
  const values = leavesOf(result.rows);
  const idOf = (node) => (isOurs(node) ? node.id : node._id);
  const found = values.filter((value) => value?._labels && value._id);
  const all = [...new Set([...found.map(idOf), ...values.filter(looksLikeId)])];
  const ids = all.slice(0, MOST_NODES);
  const stored = await post("explorer/subgraph", { ids }, signal);
  const cards = new Map(
    [
      ...found
        .filter((node) => ids.includes(idOf(node)))
        .map((node) => ({ id: idOf(node), name: nameOf(node), kind: String(node._labels[0]) })),
      ...stored.nodes,
    ].map((card) => [card.id, card]),
  );
  if (!cards.size)
    return hint("This result has no nodes to draw. Return nodes, paths or ids, or read it as a table.");

  const ends = new Map(found.map((node) => [node._id, idOf(node)]));
  const own = values
    .filter((value) => value?._type && ends.has(value._start) && ends.has(value._end))
    .map((link) => ({
      start: ends.get(link._start),
      end: ends.get(link._end),
      type: link._type,
      denied: link.denied,
      measures: link,
      relation: link.relation && String(link.relation),
      origin: originOf(link),
    }));
  const network = new Network(
    "The result",
    (id) => stored.nodes.some((card) => card.id === id) && go(nodeHref(id)),
  );
  network.draw([...cards.values()].map(nodeOf), edgesOf(own.length ? own : stored.links));
  const links = own.length
    ? "the result’s links"
    : `${stored.truncated ? "some of the" : "the"} stored links among them`;
  const caption = `${all.length > ids.length ? "The first " : ""}${count(cards.size, "node")}, with ${links}. Click one to explore it.`;
  return [
    cutNote(result),
    h("figure", h("figcaption", caption), network.element, legendOf([...cards.values()])),
  ];
}

/** A link's mark is "given", the id of the record that gives it, or the name of what inferred it. */
function originOf({ loregraph: mark, loregraph_correction: correction }) {
  if (correction || !mark) return correction ? "curated" : "own";
  return /^given$|\//.test(mark) ? "given" : "inferred";
}

/** The nodes, relationships and plain values within lists and maps. */
function leavesOf(value) {
  return value && typeof value === "object" && !value._labels && !value._type
    ? Object.values(value).flatMap(leavesOf)
    : [value];
}

/** A list within a list or a map stands in brackets. */
function shown(value, isNested = false) {
  if (value === null) return h("small", "null");
  if (Array.isArray(value)) {
    const more = value.length > MOST_ITEMS && h("small", `and ${number(value.length - MOST_ITEMS)} more`);
    const items = joined(
      [...value.slice(0, MOST_ITEMS).map((item) => [shown(item, true)]), more],
      value.some((item) => item?._type) ? " " : ", ",
    );
    return isNested || !value.length || value.some(Array.isArray) ? ["[", items, "]"] : items;
  }
  if (typeof value !== "object") return shortened(String(value), CELL_LENGTH);
  const title = Object.entries(value)
    .map(([key, item]) => `${key}: ${shortened(JSON.stringify(item), 100)}`)
    .join("\n");
  if (isOurs(value)) return h("a.chip", { href: nodeHref(value.id), title }, nameOf(value));
  if (value._type) return h("code", { title }, String(value._type));
  return h(
    "dl.pairs",
    Object.entries(value).map(([key, item]) => [h("dt", key), h("dd", shown(item, true))]),
  );
}
