// From dropped files to a corpus: send them, show what was understood, and load them once the user agrees.

import { href } from "../address.js";
import { Failure, sendFile } from "../api.js";
import { fill, h } from "../dom.js";
import { progress, runJob, showProgress, storeChanged } from "../editing.js";
import { labelled } from "../fields.js";
import { errorNotice, hint, notice } from "../parts.js";
import { Region } from "../region.js";
import { count, number } from "../words.js";

// For each kind of load: what its files are, and the view that answers from it.
const KINDS = {
  novels: ["whole novels or stories: text, EPUB, HTML, DOCX or PDF", "read"],
  books: ["a table of books and their plots", "books"],
  films: ["a table of films and their plots", "books"],
  plays: ["plays: TEI or plain scripts", "plays"],
  texts: ["texts of known authors: a folder for each, or a table", "style"],
  drugs: ["drug labels or abstracts", "drugs"],
  rdf: ["a thesaurus or other RDF", "concepts"],
  conceptnet: ["a table of commonsense facts", "concepts"],
  corrections: ["a table of corrections", "graph"],
};
const MOST_REPORTS = 50;
let loader; // there is one for the page, so that a look at another view loses nothing

export const fileLoader = (mostBytes) => (loader ??= makeLoader(mostBytes));

function makeLoader(mostBytes) {
  const result = new Region("Reading the files…", "");
  const kind = h(
    "select",
    Object.entries(KINDS).map(([value, [text]]) => h("option", { value }, text)),
  );
  const corpus = h("input", { type: "text", placeholder: "named after the files" });
  const columns = h("input", { type: "text", placeholder: "title=Titel, text=Inhalt" });
  const encoding = h("input", { type: "text", placeholder: "utf-8" });
  const limit = `${number(mostBytes / 2 ** 20)} MB`;
  let [upload, suggested] = [undefined, ""];

  /** Each of `chosen` is `[path, file]`. */
  function take(chosen) {
    const files = chosen.filter(([path]) => !/(^|\/)\./.test(path));
    const bytes = files.reduce((sum, [, file]) => sum + file.size, 0);
    upload = undefined;
    if (!files.length) return fail("There are no files in that.");
    if (bytes > mostBytes) return fail(`An upload may have ${limit}. Load more with \`loregraph load\`.`);
    if (corpus.value === suggested) corpus.value = suggested = corpusNameOf(files.map(([path]) => path));
    upload = send(files);
    preview();
  }

  const fail = (message) => result.show(errorNotice(message));

  async function start(dryRun) {
    const asked = {
      kind: kind.value,
      corpus: corpus.value.trim() || suggested,
      columns: columnsOf(columns.value),
    };
    const options = { ...asked, encoding: encoding.value.trim() || "utf-8", dry_run: dryRun };
    const job = await runJob("workbench/load", { upload: await upload, ...options }).catch((error) => {
      throw new Failure(error.message);
    });
    return { ...job, ...asked };
  }

  function preview() {
    if (!upload) return;
    const button = h("button.primary", { type: "button", onclick: load }, "Load");
    result.show();
    result.waiting = "Reading the files…";
    result.load(
      Math.random(),
      () => start(true),
      (job) =>
        h(
          "div.stack",
          h("h2", "What was understood"),
          hint("Nothing is stored until you press Load."),
          reportsOf(job, true),
          h("p", button),
        ),
    );
  }

  function load() {
    result.show();
    result.waiting = "Loading…";
    const loading = async () => {
      const job = await start(false).finally(() => storeChanged());
      upload = undefined;
      return job;
    };
    result.load(Math.random(), loading, (job) =>
      h(
        "div.stack",
        h("h2", `Loaded ${job.corpus}`),
        reportsOf(job, false),
        h("p", h("a.button", { href: href(KINDS[job.kind][1]) }, "Ask it something")),
      ),
    );
  }

  const chooser = (text, attributes) => {
    const onchange = () => {
      take([...input.files].map((file) => [file.webkitRelativePath || file.name, file]));
      input.value = "";
    };
    const input = h("input", { type: "file", hidden: true, "aria-label": text, onchange, ...attributes });
    return [h("button", { type: "button", onclick: () => input.click() }, text), input];
  };
  const drop = async (event) => {
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const entries = items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
    take((await Promise.all(entries.map(filesIn))).flat());
  };
  return h(
    "section.stack",
    h(
      "div.stack",
      { onchange: preview },
      h("div.row", labelled("The files are", kind), labelled("Name of the corpus", corpus)),
      h(
        "details",
        h("summary", "Columns and encoding"),
        h("div.row", labelled("Columns", columns), labelled("Encoding", encoding)),
      ),
    ),
    h(
      "div.placeholder.drop",
      { ondragover: (event) => event.preventDefault(), ondrop: drop },
      hint(`Drop files or a folder here, up to ${limit} at once.`),
      h(
        "p.row",
        chooser("Choose files", { multiple: true }),
        chooser("Choose a folder", { webkitdirectory: true }),
      ),
    ),
    result.element,
  );
}

/** A dropped file, or all within a dropped folder, each with its path. */
async function filesIn(entry) {
  if (entry instanceof File) return [[entry.name, entry]];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...done) => entry.file(...done))]];
  const [reader, files] = [entry.createReader(), []];
  for (;;) {
    const batch = await new Promise((...done) => reader.readEntries(...done));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

/** The result is the upload's id. */
async function send(files) {
  const id = [...crypto.getRandomValues(new Uint32Array(3))]
    .map((part) => part.toString(36).padStart(7, "0"))
    .join("");
  try {
    for (const [done, [name, file]] of files.entries()) {
      showProgress({ title: "Sending the files", done, total: files.length });
      await sendFile("workbench/upload", { id, name }, file);
    }
  } finally {
    fill(progress);
  }
  return id;
}

/** A single file or folder gives the corpus its name. Several get a general one. */
function corpusNameOf(paths) {
  const [name, other] = new Set(paths.map((path) => path.split(/[/.]/)[0].toLowerCase()));
  return (
    (!other &&
      name
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 40)) ||
    "my-files"
  );
}

function columnsOf(text) {
  const pairs = text.split(/,(?=[^,=]+=)/).filter((pair) => pair.trim());
  if (pairs.some((pair) => !pair.includes("=")))
    throw new Failure("Give each column as FIELD=HEADER, as in title=Titel, with commas between them.");
  return Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s, 2).map((part) => part.trim())));
}

function reportsOf({ result: reports, notices }, isPlan) {
  const report = ({ source, understood, doubts, why, ...counts }) => {
    const counted = ["added", "changed", "unchanged", "removed", "skipped"].filter(
      (name) => counts[name] || name === "added",
    );
    return h(
      "section.group.stack",
      h(
        "h2",
        source,
        " ",
        h(
          "small",
          counted
            .map((name) => `${number(counts[name])} ${isPlan && name !== "unchanged" ? "to be " : ""}${name}`)
            .join(", "),
        ),
      ),
      isPlan &&
        counts.removed > 0 &&
        notice(
          `The corpus has a source of this name. Loading removes ${count(counts.removed, "record")} that this one lacks.`,
        ),
      h(
        "dl.pairs",
        Object.entries(understood).map(([topic, found]) => [h("dt", topic), h("dd", found)]),
      ),
      doubts.map(notice),
      Object.entries(why).map(([reason, many]) => notice(`Skipped ${number(many)}: ${reason}`)),
    );
  };
  // Of many sources, those that need a look come first.
  const concerns = ({ removed, skipped, doubts }) =>
    Math.sign(removed) * 2 + Math.sign(skipped + doubts.length);
  return [
    notices.map(notice),
    reports
      .toSorted((a, b) => concerns(b) - concerns(a))
      .slice(0, MOST_REPORTS)
      .map(report),
    reports.length > MOST_REPORTS && hint(`And ${count(reports.length - MOST_REPORTS, "more file")}.`),
  ];
}
