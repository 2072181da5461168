// The Cypher console. `example` is a named query, unless `query` says something else. `$name` is a parameter's
// value, and `vector` lists those that are to be embedded.

import { change, current, href } from "../address.js";
import { forget, remembered, rememberedPost } from "../api.js";
import { fill, h } from "../dom.js";
import { textArea } from "../fields.js";
import { heading, hint, tabs } from "../parts.js";
import { Region } from "../region.js";
import { graphOf, tableOf } from "./cypher-results.js";

export const title = "Cypher";
export const lead = "Ask the graph anything, or start from a ready question. Queries here can only read.";
export { empty } from "./graph.js";

export function mount(overview) {
  const editor = textArea("query", "Query", {
    rows: 6,
    spellcheck: "false",
    class: "code",
    oninput: () => offerParameters(typed()),
  });
  const [parameters, list] = [h("div.row"), new Region("Listing the questions…", "")];
  const shape = tabs("show", { table: "Table", graph: "Graph" }, "Show the result as");
  const result = new Region("Running the query…", "It is stopped after its time limit.");
  const suggested = suggestions(overview);
  let [named, links, runs] = [[], [], 0];

  const opened = () => named.find((query) => query.name === current().state.get("example"));
  const example = () => (opened()?.cypher === editor.input.value ? opened() : undefined);
  const inputs = () => [...parameters.querySelectorAll("[data-address]")];
  const typed = () => Object.fromEntries(inputs().map((input) => [input.name, input.value]));

  function offerParameters(values) {
    const code = editor.input.value.replace(/'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\/\/.*/g, "");
    const vectors = current().state.getAll("vector");
    const field = (name) => {
      const known = example()?.parameters.find((parameter) => `$${parameter.name}` === name);
      const value = values[name] ?? known?.default ?? "";
      const input = h("input", {
        type: "text",
        name,
        "data-address": name,
        required: known?.default !== "",
        value,
      });
      const toggle = () =>
        change({
          vector: vectors.includes(name) ? vectors.filter((own) => own !== name) : [...vectors, name],
        });
      const box = h("input", { type: "checkbox", checked: vectors.includes(name), onchange: toggle });
      return h(
        "div",
        h("label.field", h("span", h("code", name), known && ` ${known.meaning}`), input),
        !known && h("label.check.small", box, "as a vector"),
      );
    };
    fill(parameters, [...new Set(code.match(/\$\w+/g))].map(field));
  }

  function submit(event) {
    event.preventDefault();
    runs++;
    forget();
    change(example() && { query: null });
  }

  function run(state) {
    const query = state.get("query") ?? opened()?.cypher ?? "";
    editor.input.value = query;
    editor.input.rows = Math.min(Math.max(query.split("\n").length + 1, 6), 18);
    offerParameters(Object.fromEntries(state));
    shape.sync(state);
    for (const [name, link] of links) link.ariaCurrent = name === example()?.name ? "true" : null;
    if (!query) return result.show();
    if (inputs().some((input) => input.validity.valueMissing))
      return result.show(hint("Fill in the parameters, and run the query."));
    const body = { query, example: example()?.name, parameters: {}, embed: {} };
    for (const [name, value] of Object.entries(typed())) {
      if (example()) body.parameters[name.slice(1)] = value;
      else if (state.getAll("vector").includes(name)) body.embed[name.slice(1)] = value;
      else body.parameters[name.slice(1)] = parsed(value);
    }
    result.load(
      [body, runs, shape.value(state)],
      async (signal) => {
        const table = await rememberedPost("explorer/console", body, signal);
        return shape.value(state) === "graph" ? graphOf(table, signal) : tableOf(table);
      },
      (content) => content,
    );
  }

  function listed(queries) {
    named = queries;
    links = queries.map((query) => [
      query.name,
      h(
        "a",
        { href: href("cypher", { example: query.name, ...suggested(query) }) },
        query.question.replace(/\?.*/s, "?"),
        h("small", query.name),
      ),
    ]);
    run(current().state);
    const drawn = drawings(overview).map(([text, query, id]) =>
      h("a", { href: href("cypher", { query, $id: id, show: "graph" }) }, text, h("small", "as a graph")),
    );
    return h(
      "ul.menu",
      [...drawn, ...links.map(([, link]) => link)].map((link) => h("li", link)),
    );
  }

  function update(state) {
    if (named.length) run(state);
    else list.load("queries", () => remembered("query"), listed);
  }

  const element = [
    heading(title, lead),
    h(
      "div.console",
      h(
        "div.stack",
        h(
          "form.stack",
          { onsubmit: submit },
          editor.element,
          parameters,
          h("div.row.spread", h("button.primary", { title: "Ctrl+Enter" }, "Run"), shape.element),
        ),
        result.element,
      ),
      h("nav", { "aria-label": "Ready questions" }, h("h2", "Ready questions"), list.element),
    ),
  ];
  return { element, update };
}

/** As on the command line, a value is JSON if it reads as JSON, and else text. */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function drawings({ works: [work], roles: [role] }) {
  return [
    work && [
      `Who wrote ${work.name}, and where and when is it set?`,
      "MATCH path = (:Loregraph {id: $id})-[:BY|SET_IN|SET_DURING]->()-[:PART_OF*0..3]->()\nRETURN path LIMIT 50",
      work.id,
    ],
    role && [
      `Who speaks with ${role.character.name}?`,
      "MATCH (one:Loregraph {id: $id})-[link:SPEAKS_WITH]-(other)\nRETURN one, link, other ORDER BY link.turns DESC LIMIT 15",
      role.character.id,
    ],
  ].filter(Boolean);
}

/** For a named query, values from the store for the parameters that have no default. */
function suggestions({
  corpora,
  starts,
  works,
  places,
  times,
  roles,
  drug_lists: [drugs],
  word_lists: [words],
}) {
  const decade = Number(times[0]?.id.replace("decade:", ""));
  const values = {
    title: works[0]?.name,
    place: places[0]?.name,
    author: starts.find((card) => card.kind === "author")?.name,
    play: roles[0]?.play.name,
    drug: drugs?.[0],
    a: drugs?.[1],
    b: drugs?.[2],
    name: words?.[0],
    text: works[0]?.opening?.slice(0, 60),
    corpus: corpora.find((corpus) => corpus.kind === "texts")?.name,
    ...(times.length && { first: decade, last: decade + 9, century: Math.floor(decade / 100) + 1 }),
  };
  function value({ name, type, meaning }) {
    if (name === "words") return type === "texts" ? words?.join(", ") : roles[0]?.character.name;
    return values[name] ?? meaning.match(/such as (\w+)/)?.[1];
  }
  return (query) =>
    Object.fromEntries(
      query.parameters.filter((own) => own.default === null).map((own) => [`$${own.name}`, value(own)]),
    );
}
