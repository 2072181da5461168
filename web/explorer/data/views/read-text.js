// A work's text, a chapter or a scene at a time, with a quotation marked and the speakers named.

import { changed, currentValues, go, href, nodeHref } from "../address.js";
import { remembered } from "../api.js";
import { speakerButton } from "../correcting.js";
import { h } from "../dom.js";
import { checkbox, labelled } from "../fields.js";
import { hint, invented } from "../parts.js";
import { Region } from "../region.js";
import { score } from "../words.js";

const QUOTATION_MARK = /\p{Quotation_Mark}/u;

export function reader() {
  const region = new Region("Opening the text…", "");
  const speakers = checkbox("speakers", "Name the speakers");
  let opened; // the page is scrolled to its mark or its top only when it is another one

  function draw(page, state) {
    const { work, pages, number } = page;
    const isPlay = work.kind === "play";
    const turn = (to, text) => pages[to - 1] && h("a.button", { href: changed({ page: to }) }, text);
    const contents = h(
      "select",
      { onchange: () => go(changed({ page: contents.selectedIndex + 1 })) },
      pages.map((name, at) => h("option", { selected: at + 1 === number }, name)),
    );
    const text = h(
      "div.text",
      { dir: "auto", "data-play": isPlay },
      textOf(page, isPlay || state.has("speakers")),
    );
    if (opened !== (opened = JSON.stringify([work.id, number, page.mark])))
      requestAnimationFrame(() =>
        (text.querySelector("mark") ?? document.querySelector("#masthead")).scrollIntoView({
          block: "center",
        }),
      );
    return h(
      "article.stack",
      h("header", h("h1", h("bdi", work.name), invented(work)), h("p.detail", work.detail)),
      h(
        "div.row",
        pages.length > 1 && labelled(isPlay ? "Scene" : "Chapter", contents),
        !isPlay && page.speeches.length > 0 && speakers.element,
        h("a.chip", { href: nodeHref(work.id) }, "Facts"),
        ["novel", "play", "text"].includes(work.kind) &&
          h("a.chip", { href: href("read", { work: work.id }) }, "Search in it"),
      ),
      state.has("quote") && !page.mark && hint("Those words were not found in this text as they are quoted."),
      page.text ? text : hint("This work has no text."),
      h(
        "nav.row.spread",
        { "aria-label": "Pages" },
        h("span", turn(number - 1, `← ${pages[number - 2]}`)),
        turn(number + 1, `${pages[number]} →`),
      ),
    );
  }

  function update(state) {
    speakers.sync(state);
    const asked = currentValues(["id", "page", "start", "end", "quote"]);
    region.load(
      String(state),
      (signal) => remembered("explorer/text", asked, signal),
      (page) => draw(page, state),
    );
  }

  return { element: h("div.reader", region.element), update };
}

/** The page is cut wherever a speech or the mark starts or ends. Offsets count code points, as the server's do. */
function textOf({ work, start, text, mark, speeches }, withSpeakers) {
  const letters = [...text];
  const opening = (at) => (QUOTATION_MARK.test(letters[at - start - 1] ?? "") ? at - 1 : Math.max(at, start));
  const named = new Map(withSpeakers ? speeches.map((speech) => [opening(speech.start), speech]) : []);
  const inside = (at) => at > start && at < start + letters.length;
  const cuts = [...new Set([start, ...[...named.keys(), ...(mark ?? [])].filter(inside)])].sort(
    (a, b) => a - b,
  );
  return cuts.map((at, row) => {
    const piece = letters.slice(at - start, (cuts[row + 1] ?? Infinity) - start).join("");
    const isMarked = mark && mark[0] <= at && at < mark[1];
    return [named.has(at) && speakerOf(named.get(at), work), isMarked ? h("mark", piece) : piece];
  });
}

function speakerOf({ id, speaker, score: sureness }, work) {
  const name = speaker ?? "unknown";
  return h(
    "small.speaker",
    { title: sureness != null && `Inferred, with a score of ${score(sureness)}` },
    (work.kind === "novel" && speakerButton(name, id, work.id)) || h("a", { href: nodeHref(id) }, name),
  );
}
