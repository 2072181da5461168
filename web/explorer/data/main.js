// Shows the view that the address names. A view is a module that exports:
//   title, lead      its heading, and the sentence below that
//   kinds            the kinds of corpus that it answers from; without it, all kinds
//   also             further kinds that it can use, but for whose samples it does not wait
//   empty            what to say while no such corpus is loaded
//   mount(overview)  which returns the view's `element` and its `update(state)`

import { current, go, href, nodeHref } from "./address.js";
import { get } from "./api.js";
import { announced, awaited, banner, follow } from "./demo.js";
import { fill, h } from "./dom.js";
import { allowEditing, outcome, progress } from "./editing.js";
import { emptyState, heading, withCode } from "./parts.js";
import { picker } from "./picker.js";
import { Region } from "./region.js";
import { takeToken } from "./token.js";
import * as books from "./views/books.js";
import * as characters from "./views/characters.js";
import * as concepts from "./views/concepts.js";
import * as cypher from "./views/cypher.js";
import * as drugs from "./views/drugs.js";
import * as graph from "./views/graph.js";
import * as load from "./views/load.js";
import * as plays from "./views/plays.js";
import * as read from "./views/read.js";
import * as style from "./views/style.js";

const VIEWS = new Map(
  Object.entries({ graph, read, books, characters, plays, concepts, drugs, style, cypher, load }),
);

const main = document.querySelector("main");
const page = new Region("Opening the store…");
const note = h("div", { role: "status" });
const behind = h("div", { role: "status" });
const links = new Map([...VIEWS].map(([name, view]) => [name, h("a", { href: href(name) }, view.title)]));
const search = picker({
  label: "Search everything",
  placeholder: "Search everything  ( / )",
  onlySearches: true,
  onPick: (card) => go(nodeHref(card.id)),
  onEnter: (text) => go(href("graph", { search: text })),
});
// Labels in drawings are measured, so their fonts must be there first.
const fonts = Promise.allSettled([...document.fonts].map((face) => face.load()));
let shown = {};
let storeChanges = 0; // how often the store has changed since the page was opened

function navigate({ detail } = {}) {
  takeToken();
  const { view: name, state } = current();
  const view = VIEWS.get(name);
  document.title = `${view?.title ?? "Not found"} · Loregraph`;
  for (const [own, link] of links) link.ariaCurrent = own === name ? "page" : null;
  // Only these show what is loaded, and hold nothing that the user has typed or arranged.
  const listsCorpora = !shown.update || (name === "graph" && !state.size);
  const outdated = shown.storeChanges !== storeChanges && (listsCorpora || detail?.inView);
  const scrolled = name === shown.name ? scrollY : 0;
  if (name === shown.name && !outdated) return shown.update?.(state);
  shown = {};
  if (!view) return page.show(heading("There is no such view", "Choose one above."));
  page.load(
    [name, storeChanges],
    // The demo's progress is fetched first, so that the overview has every sample that it reports as loaded.
    (signal) => follow().then(() => Promise.all([get("explorer/overview", {}, signal), fonts])),
    ([overview]) => {
      const corpora = corporaOf(view, overview);
      allowEditing(Boolean(overview.upload_bytes));
      const own = corpora.filter((corpus) => !view.also?.includes(corpus.kind));
      const absent = awaited(view, own) ?? (corpora.length || !view.empty ? null : emptyState(...view.empty));
      const mounted = absent
        ? { element: [heading(view.title, view.lead), absent] }
        : view.mount({ ...overview.examples, ...overview, corpora });
      fill(behind);
      shown = { name, storeChanges, ...mounted };
      shown.update?.(current().state);
      main.style.minHeight = scrolled ? `${scrolled + innerHeight}px` : ""; // until the answers fill it again
      scrollTo(0, scrolled);
      return [fill(note, incompleteNote(corpora)), behind, shown.element];
    },
  );
}

function corporaOf(view, { corpora }) {
  return corpora.filter((corpus) => view.kinds?.concat(view.also).includes(corpus.kind) ?? true);
}

/** An answer was flagged as incomplete, so a load may have begun since the view was opened. */
async function noteIncomplete() {
  const { name } = shown;
  if (!name || note.firstChild) return;
  const overview = await get("explorer/overview").catch(() => null);
  if (overview && name === shown.name) fill(note, incompleteNote(corporaOf(VIEWS.get(name), overview)));
}

function incompleteNote(corpora) {
  const names = corpora
    .filter((corpus) => corpus.status !== "complete" && !announced(corpus.name))
    .map((corpus) => corpus.name);
  return (
    names.length > 0 &&
    h(
      "p.notice.incomplete",
      h("strong", `Incomplete: ${names.join(", ")}.`),
      " A load or removal is still running, or must be run again. Answers may lack some of it.",
    )
  );
}

/** An answer said what is out of date, and which command mends it. Each sentence shows once in a view. */
function noteBehind({ detail }) {
  const notice = h("p.notice.behind", withCode(detail));
  if (!behind.textContent.includes(notice.textContent)) behind.append(notice);
}

function focusSearch(event) {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select"))
    return;
  event.preventDefault();
  search.input.focus();
}

fill(document.querySelector("#masthead nav"), [...links.values()]);
fill(document.querySelector("#search"), search.element);
fill(main, banner, progress, page.element, outcome);
document.querySelector("#skip").addEventListener("click", () => main.focus());
addEventListener("keydown", focusSearch);
addEventListener("incomplete", noteIncomplete);
addEventListener("behind", noteBehind);
addEventListener("changed", (event) => {
  storeChanges += 1;
  navigate(event);
});
addEventListener("hashchange", navigate);
navigate();
