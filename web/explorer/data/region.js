// A part of a view that shows an answer: waiting for it, the answer itself, or why there is none.

import { Failure } from "./api.js";
import { fill, h, set } from "./dom.js";
import { notice, withCode } from "./parts.js";

const SLOW_MS = 4000;

export class Region {
  #key;
  #request;
  #status = h("div.status", { role: "status" });
  #notices = h("div.notices", { role: "status" });
  #body = h("div.answer");
  element = h("div.region", this.#status, this.#notices, this.#body);

  /** `slow` explains a long wait. */
  constructor(waiting, slow = "The first question after a start or a load takes longest.") {
    Object.assign(this, { waiting, slow });
  }

  /** Show `render(await ask(signal))`, unless that `question` is shown already. A later call wins. */
  async load(question, ask, render) {
    const key = JSON.stringify(question);
    if (key === this.#key) return;
    this.#reset(key, true);
    const { signal } = this.#request;
    const notices = new Set();
    signal.addEventListener("notice", ({ detail }) => notices.add(detail));
    const note = h("p.waiting", this.waiting);
    fill(this.#status, note);
    const timer = setTimeout(() => note.append(` ${this.slow}`), SLOW_MS);
    try {
      const answer = await ask(signal);
      if (!signal.aborted) this.#finish(key, render(answer), notices);
    } catch (error) {
      const again = h(
        "button",
        { type: "button", onclick: () => this.load(question, ask, render) },
        "Try again",
      );
      if (signal.aborted) return;
      if (!(error instanceof Failure)) reportError(error);
      this.show(h("div.notice.error", { role: "alert" }, h("p", withCode(error.message)), again));
    } finally {
      clearTimeout(timer);
    }
  }

  show(...content) {
    this.#finish(undefined, content);
  }

  #finish(key, content, notices = []) {
    this.#reset(key, false);
    fill(this.#notices, [...notices].map(notice));
    const focused = this.#body.contains(document.activeElement);
    // A drawing that is shown again stays in place, and so keeps the keyboard's focus.
    if (content !== this.#body.firstChild) fill(this.#body, content);
    if (focused && !this.#body.contains(document.activeElement)) {
      set(this.#body, { tabindex: -1 }).focus({ preventScroll: true });
    }
  }

  #reset(key, busy) {
    this.#request?.abort();
    this.#request = new AbortController();
    this.#key = key;
    fill(this.#status);
    set(this.#body, { "aria-busy": busy && "true" });
  }
}
