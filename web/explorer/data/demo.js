// The samples that `loregraph demo` is still loading behind the page. Each step is one system's.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { withCode } from "./parts.js";

const POLL_MS = 1500;
const AGAIN = "Run `loregraph demo` again, and it goes on where it stopped.";
let [steps, timer, drawn] = [[], undefined, undefined];

export const banner = h("div", { role: "status" });

const pending = (step) => step.state === "waiting" || step.state === "loading";
const outcome = () => steps.map((step) => pending(step) || step.state).join();

/** Whether the banner already says that this corpus is loading. */
export const announced = (name) => steps.some((step) => pending(step) && step.corpora.includes(name));

/** Ask until nothing is left to load. The event `changed` says that a step has ended. */
export async function follow() {
  const before = outcome();
  try {
    steps = await get("explorer/demo");
  } catch (error) {
    const stopped = { state: "failed", note: "The demo no longer answers." };
    steps = steps.map((step) => (pending(step) ? { ...step, ...stopped } : step));
    throw error;
  } finally {
    clearTimeout(timer);
    if (steps.some(pending)) timer = setTimeout(() => follow().catch(() => {}), POLL_MS);
    if (drawn !== JSON.stringify(steps)) draw();
    if (before && before !== outcome()) dispatchEvent(new Event("changed"));
  }
}

/** A placeholder for a view whose only data would be samples that are not loaded yet, or else null. */
export function awaited(view, corpora) {
  const feeds = (step) => step.kinds.some((kind) => view.kinds?.includes(kind));
  const step = steps.find((step) => step.state !== "done" && feeds(step));
  if (!step || corpora.some((corpus) => !step.corpora.includes(corpus.name))) return null;
  const [title, text] = pending(step)
    ? ["The samples for this view are on their way", "It fills as soon as they are in."]
    : ["The samples for this view did not load", AGAIN];
  return h("section.empty", h("h2", title), h("p", withCode(text)));
}

function draw() {
  drawn = JSON.stringify(steps);
  const done = steps.filter((step) => step.state === "done").length;
  if (done === steps.length) return fill(banner);
  const failures = new Set(steps.filter((step) => step.state === "failed").map((step) => step.note));
  const doing = steps.find((step) => step.state === "loading")?.note;
  fill(
    banner,
    h(
      "section.notice.samples",
      h("strong", steps.some(pending) ? "The demo is loading its samples" : "Some samples did not load"),
      h("progress", { max: steps.length, value: done, "aria-label": "Samples loaded" }),
      h(
        "ul.row",
        steps.map(({ system, state }) => h("li", { "data-state": state }, `${system}: ${state}`)),
      ),
      steps.some(pending) && h("small", { "aria-live": "off" }, doing),
      failures.size > 0 && h("p", { role: "alert" }, withCode([...failures, AGAIN].join(" "))),
    ),
  );
}
