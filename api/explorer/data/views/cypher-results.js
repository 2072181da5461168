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

const cutNote = ({ truncated, rows }) => truncated && h("p.notice",
  `The result was cut after ${count(rows.length, "row")}. For more, run the query with `, h("code", "loregraph cypher"), ".");
const isOurs = (value) => value?._labels?.includes?.("Loregraph") && typeof value.id === "string";
const looksLikeId = (value) => typeof value === "string" && /^[^\n]{1,200}[:/][^\s][^\n]{0,300}$/.test(value);

export function tableOf(result) {
  const { columns, rows } = result;
  if (!rows.length) return hint("The query found no rows.");
  const numeric = columns.map((_, at) => rows.every((row) => row[at] === null || typeof row[at] === "number"));
  const cell = (value, at) => h(numeric[at] ? "td.number" : "td",
    columns[at] === "id" && looksLikeId(value) ? h("a", { href: nodeHref(value) }, value) : shown(value));
  return [
    cutNote(result) || hint(count(rows.length, "row")),
    table("The result", columns.map((name, at) => h(numeric[at] ? "th.number" : "th", { scope: "col" }, name)), rows.map((row) => row.map(cell))),
  ];
}

export async function graphOf(result, signal) {
  const ids = [...new Set(idsIn(result.rows))];
  const { nodes, links, truncated } = await post("explorer/subgraph", { ids: ids.slice(0, MOST_NODES) }, signal);
  if (!nodes.length) return hint("This result has none of Loregraph’s nodes to draw. Return nodes, paths or ids, or read it as a table.");
  const network = new Network("The result", (id) => go(nodeHref(id)));
  network.draw(nodes.map(nodeOf), edgesOf(links));
  const which = ids.length > MOST_NODES ? `The first ${count(nodes.length, "node")}` : count(nodes.length, "node");
  return [
    cutNote(result),
    h("figure", h("figcaption", `${which}, with ${truncated ? `${number(links.length)} of the` : "all"} stored links among them. Click one to explore it.`),
      network.element, legendOf(nodes)),
  ];
}

function idsIn(value) {
  if (isOurs(value)) return [value.id];
  if (value && typeof value === "object") return value._labels || value._type ? [] : Object.values(value).flatMap(idsIn);
  return looksLikeId(value) ? [value] : [];
}

function shown(value) {
  if (value === null) return h("small", "null");
  if (Array.isArray(value)) {
    const more = value.length > MOST_ITEMS && h("small", `and ${number(value.length - MOST_ITEMS)} more`);
    return joined([...value.slice(0, MOST_ITEMS).map(shown), more], value.some((item) => item?._type) ? " " : ", ");
  }
  if (typeof value !== "object") return shortened(String(value), CELL_LENGTH);
  const title = Object.entries(value).map(([key, item]) => `${key}: ${shortened(JSON.stringify(item), 100)}`).join("\n");
  if (isOurs(value)) return h("a.chip", { href: nodeHref(value.id), title }, String(value.title ?? value.name ?? value.id));
  if (value._type) return h("code", { title }, String(value._type));
  return h("dl.pairs", Object.entries(value).map(([key, item]) => [h("dt", key), h("dd", shown(item))]));
}
