// What all changes of the store share: whether the server allows them, a dialog, and a line that says what was done.

import { forget, get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { errorNotice, hint, quietButton, withCode } from "./parts.js";
import { number } from "./words.js";

const POLL_MS = 400;
let [allowed, followed] = [false, undefined];

export const mayEdit = () => allowed;
export const progress = h("div.progress", { role: "status" });
export const outcome = h("div.outcome", { role: "status" });

/** A job that was started before the page was opened is followed too. */
export function allowEditing(now) {
  const isFirst = now && !allowed;
  allowed = now;
  if (!isFirst) return;
  get("workbench/job")
    .then((job) => job.state === "running" && follow(job).then(() => storeChanged(`${job.title}: done.`)))
    .catch((error) => say(withCode(error.message)));
}

export function say(...content) {
  fill(
    outcome,
    h(
      "p.notice",
      content,
      " ",
      quietButton("Close", () => fill(outcome)),
    ),
  );
}

/** Redraw the views that list what is loaded. With `inView`, redraw whichever view is open. */
export function storeChanged(message, inView = false) {
  forget();
  if (message) say(message);
  dispatchEvent(new CustomEvent("changed", { detail: { inView } }));
}

/** Start a job, and show its progress above every view. The result is the job as it ended. */
export async function runJob(route, body) {
  await followed?.catch(() => {});
  return follow(await post(route, body));
}

function follow(started) {
  const poll = async (job) => {
    while (job.state === "running" && job.number === started.number) {
      showProgress(job);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      job = await get("workbench/job");
    }
    if (job.number !== started.number) throw new Error(`Another page has begun ${job.title} meanwhile.`);
    if (job.error) throw new Error(job.error);
    return job;
  };
  return (followed = poll(started).finally(() => fill(progress)));
}

export function showProgress({ title, step, done, total }) {
  fill(
    progress,
    h(
      "section.notice.samples",
      h("strong", title),
      h("progress", { max: total, value: total && done, "aria-label": title }),
      h("span", { "aria-live": "off" }, step, total > 0 && ` ${number(done)} of ${number(total)}`),
    ),
  );
}

/** A form in a dialog. It stays open, with the reason, if `send` fails. */
export function ask(title, content, verb, send) {
  const [failure, button] = [h("div"), h("button.primary", verb)];
  async function submit(event) {
    event.preventDefault();
    fill(failure, hint("Working…"));
    button.disabled = true;
    try {
      await send();
      dialog.close();
    } catch (error) {
      fill(failure, errorNotice(error.message));
      button.disabled = false;
    }
  }
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("form.stack", { onsubmit: submit }, h("h2", title), content, failure, h("div.row", button, cancel)),
  );
  document.body.append(dialog);
  dialog.showModal();
}
