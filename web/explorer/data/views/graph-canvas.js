// The canvas. `open` lists the expanded nodes, once for each page of neighbours; `node` is the one whose facts show.

import { changed, current, go, href, nodeHref } from "../address.js";
import { Failure, post, remembered, rememberedPost } from "../api.js";
import { fill, h } from "../dom.js";
import { Network } from "../drawing/network.js";
import { edgesOf, kindAmong, legendOf, nodeOf, withoutDoubles } from "../drawing/subgraph.js";
import { notice } from "../parts.js";
import { Region } from "../region.js";
import { count, number } from "../words.js";
import { factsOf } from "./graph-facts.js";

const PAGE = 12;
const MOST_PAGES = 20; // beyond these the oldest are dropped
const FETCHED = 60; // neighbours in one request: enough for the panel of facts and for five pages

const opened = () => current().state.getAll("open").slice(-MOST_PAGES);
const expanded = (id) => changed({ open: [...opened(), id].slice(-MOST_PAGES), node: id });
const selected = (id) => (opened().includes(id) ? changed({ node: id }) : expanded(id));

/** The address's nodes that still exist, the one whose facts show, and those that were removed. */
async function standing(state) {
  const all = state.getAll("open").slice(-MOST_PAGES);
  const { nodes } = await rememberedPost("explorer/subgraph", { ids: [...new Set(all)] });
  const exists = (id) => nodes.some((card) => card.id === id);
  const [open, removed] = [all.filter(exists), [...new Set(all.filter((id) => !exists(id)))]];
  if (!open.length)
    throw new Failure(`No node has the id “${all[0]}”. It may have been removed: search for its name.`);
  return { open, removed, id: open.includes(state.get("node")) ? state.get("node") : open.at(-1) };
}

export function canvas() {
  const drawing = new Region("Finding the neighbours…", "A node with very many of them takes a moment.");
  const facts = new Region("Reading the facts…", "");
  const network = new Network("The graph", (id) =>
    go(id === chosen && left.get(id) ? expanded(id) : selected(id)),
  );
  const [key, actions, gone] = [h("div"), h("div.toolbar"), h("div")];
  const figure = h("figure.tall", gone, actions, network.element, key);
  let chosen;
  let left = new Map();

  async function gather(state, signal) {
    const { open, id, removed } = await standing(state);
    const answers = await Promise.all(
      [...Map.groupBy(open, (id) => id)].map(async ([id, { length }]) => {
        const answer = await remembered("explorer/neighbours", {
          id,
          k: Math.max(FETCHED, length * PAGE),
        });
        return { ...answer, shown: answer.nodes.slice(0, length * PAGE) };
      }),
    );
    // A node's stage is the expansion that brought it.
    const stages = new Map();
    open.forEach((own, stage) => {
      const { node, shown } = answers.find((answer) => answer.node.id === own);
      const pages = open.slice(0, stage + 1).filter((other) => other === own).length;
      for (const card of [node, ...shown.slice(0, pages * PAGE)])
        stages.set(card.id, stages.get(card.id) ?? stage);
    });
    return {
      id,
      removed,
      answers,
      stages,
      ...(await post("explorer/subgraph", { ids: [...stages.keys()] }, signal)),
    };
  }

  function draw({ id, removed, answers, stages, ...found }) {
    chosen = id;
    fill(
      gone,
      removed.length > 0 && notice(`No longer in the store, and so not drawn: ${removed.join(", ")}.`),
    );
    const others = (own) =>
      found.links.flatMap(({ start, end }) => (start === own ? [end] : end === own ? [start] : []));
    const degree = (own) => new Set(others(own)).size;
    left = new Map(
      answers.map((answer) => [answer.node.id, answer.nodes.length + answer.more - degree(answer.node.id)]),
    );
    const { nodes, links } = withoutDoubles(found.nodes, found.links, left);
    const drawn = (card) => {
      const more = left.get(card.id);
      return {
        ...nodeOf(card),
        stage: stages.get(card.id),
        ...(left.has(card.id) && { radius: 13, strong: true }),
        note: [kindAmong(nodes, card), more > 0 && `${number(more)} more`].filter(Boolean).join(", "),
      };
    };
    const styled = (edge) => {
      const ends = left.has(edge.from) + left.has(edge.to);
      return { ...edge, faint: !ends, length: [1.6, 1, 1.7][ends] };
    };
    network.draw(nodes.map(drawn), edgesOf(links).map(styled), chosen);
    fill(key, legendOf(nodes));
    offer(degree(chosen), left.get(chosen));
    return figure;
  }

  function offer(shown, more) {
    const others = opened().filter((id) => id !== chosen);
    const focused = actions.contains(document.activeElement);
    fill(
      actions,
      h(
        "span",
        more > 0
          ? `${number(shown)} of ${count(shown + more, "neighbour")}, the strongest first.`
          : `${count(shown, "neighbour")}.`,
        " Click a node to expand it.",
      ),
      more > 0 && h("a.button", { href: expanded(chosen) }, "Show more"),
      others.length > 0 && [
        h("a.button", { href: href("graph", { open: others }) }, "Collapse"),
        h("a.button", { href: nodeHref(chosen) }, "Start from here"),
      ],
    );
    if (focused) actions.querySelector("a")?.focus();
  }

  function update(state) {
    drawing.load(String(state), (signal) => gather(state, signal), draw);
    const both = async () => {
      const { id } = await standing(state).catch(() => ({})); // the drawing's own error says why
      return (
        id &&
        Promise.all([
          remembered("explorer/node", { id }),
          remembered("explorer/neighbours", { id, k: FETCHED }),
        ])
      );
    };
    facts.load(String(state), both, (found) => {
      panel.scrollTop = 0;
      return found && factsOf(...found, selected);
    });
  }

  const panel = h("aside.panel", { "aria-label": "Facts" }, facts.element);
  return { element: h("div.with-panel", drawing.element, panel), update };
}
