// Buttons that correct a fact where it is shown. There are none while the server only reads.

import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { ask, mayEdit, say, storeChanged } from "./editing.js";
import { labelled, pickerField } from "./fields.js";
import { cardDetail, hint, quietButton, withCode } from "./parts.js";
import { picker } from "./picker.js";
import { linkName, plain, shortened } from "./words.js";

const MOST_CHARACTERS = 1000;

/** `open` may be asynchronous, since it may ask the server first. If it fails, the error is shown. */
function button(text, label, open) {
  const onclick = () => Promise.resolve(open()).catch((error) => say(withCode(error.message)));
  return mayEdit() && quietButton(text, onclick, label);
}

/** `claims()` gives the corrections to make, each with its `verdict`, once the user has filled in the `content`. */
function correct(title, content, claims) {
  const note = h("input", { type: "text", placeholder: "Why, or by what source" });
  ask(title, [content, labelled("Note", note)], "Save", async () => {
    const made = [];
    for (const { verdict, ...claim } of [claims()].flat())
      made.push(await post(`correct/${verdict}`, { ...claim, note: note.value.trim() || null }));
    const saved = made.length > 0 && [
      `Saved: ${made.map(correctionText).join("; ")}. `,
      undoButton(made.map(({ id }) => id)),
    ];
    storeChanged(saved, true);
  });
}

export function correctionText({ verdict, subject_name: subject, type, object_name: object, value }) {
  if (verdict === "merge") return `${object} is the same as ${subject}`;
  if (verdict === "set") return `the ${plain(type)} of ${subject} is ${value ?? "empty"}`;
  const [name, relation] = type.split(":");
  const link = `${subject} ${linkName(name)}${relation ? ` (${plain(relation)})` : ""} ${shortened(object, 60)}`;
  return verdict === "deny" ? `not: ${link}` : link;
}

export const undoButton = (ids, label = undefined) =>
  button("Undo", label, async () => {
    const undone = [];
    say("Undoing…");
    for (const id of [ids].flat()) undone.push(await post("correct/undo", { id }));
    storeChanged(`Undone: ${undone.map(correctionText).join("; ")}.`, true);
  });

/** `link` is `{subject, type, object}`, and `said` is that in words. */
export const wrongButton = (link, said) =>
  button("Wrong", said, () =>
    correct(
      "This is wrong",
      [h("p", said), hint("It leaves the graph, and later loads keep it out.")],
      () => ({ verdict: "deny", ...link }),
    ),
  );

export const rightButton = (link, said) =>
  button("Right", said, () => correct("This is right", h("p", said), () => ({ verdict: "add", ...link })));

/** `addable` are the types of link that the node may get. `work` is the id of the work that it is a character of. */
export const addButton = (node, addable, work) =>
  addable.length > 0 &&
  button("Add a link", undefined, async () => {
    const others = await Promise.all(addable.map(({ kinds }) => chooser("To", kinds, work, node.id)));
    const relation = h("input", { type: "text", required: true });
    const [rest, options] = [
      h("div.stack"),
      addable.map((each) => h("option", linkName(each.type, each.outgoing))),
    ];
    const offer = () => {
      relation.placeholder = addable[type.selectedIndex].relation ?? "";
      fill(rest, relation.placeholder && labelled("Relation", relation), others[type.selectedIndex].element);
    };
    const type = h("select", { onchange: offer }, options);
    offer();
    correct(`Add a link to ${shortened(node.name, 60)}`, [labelled("Link", type), rest], () => {
      const [chosen, other] = [addable[type.selectedIndex], others[type.selectedIndex].value()];
      const [subject, object] = chosen.outgoing ? [node.id, other] : [other, node.id];
      return {
        verdict: "add",
        subject,
        object,
        type: chosen.relation ? `${chosen.type}:${relation.value}` : chosen.type,
      };
    });
  });

export const mergeButton = (node, work) =>
  button("Merge", node.name, async () => {
    const other = await chooser("Is the same as", [node.kind], work, node.id);
    const content = [other.element, hint(`The two become one, which keeps the name ${node.name}.`)];
    correct(`Merge with ${node.name}`, content, () => ({
      verdict: "merge",
      keep: node.id,
      other: other.value(),
    }));
  });

/** Without a `key`, the user names a new property. A number stays a number. */
export const setButton = (node, key = undefined, value = "") =>
  button(key ? "Change" : "Add a property", key && plain(key), () => {
    const name = h("input", { type: "text", required: true, value: key, readonly: Boolean(key) });
    const input = h("input", { type: "text", value, placeholder: "Leave it empty to have none" });
    correct(shortened(node.name, 60), [labelled("Property", name), labelled("Value", input)], () => {
      const text = input.value.trim();
      return {
        verdict: "set",
        subject: node.id,
        property: name.value,
        value: String(Number(text)) === text ? Number(text) : text || null,
      };
    });
  });

export const speakerButton = (text, speech, work) =>
  button(text, "change the speaker", async () => {
    const speaker = await chooser("Speaker", ["character"], work);
    const { nodes } = await get("explorer/neighbours", { id: speech, type: "SPEAKS" });
    const claim = (verdict, subject) => ({ verdict, subject, type: "SPEAKS", object: speech });
    correct("Who says this?", speaker.element, () => [
      ...nodes.filter(({ id }) => id !== speaker.value()).map(({ id }) => claim("deny", id)),
      claim("add", speaker.value()),
    ]);
  });

/** A field for a node, whose `value()` is its id or a typed name. A character is one of the `work`'s cast. */
async function chooser(label, kinds, work, without = undefined) {
  if (work && kinds.includes("character")) {
    const { nodes } = await get("explorer/neighbours", {
      id: work,
      type: "CHARACTER_OF",
      k: MOST_CHARACTERS,
    });
    const cast = nodes.filter(({ id }) => id !== without).sort((a, b) => a.name.localeCompare(b.name));
    const options = [{ id: "", name: "Choose a character" }, ...cast].map(({ id, name }) =>
      h("option", { value: id }, name),
    );
    const input = h("select", { required: true }, options);
    return { element: labelled(label, input), value: () => input.value };
  }
  let picked;
  const detail = h("small");
  const choose = (text, card) => {
    [input.value, picked] = [text, card];
    fill(detail, card && cardDetail(card));
  };
  const { element, input } = picker({
    label,
    kinds,
    onlySearches: true,
    onPick: (card) => choose(card.name, card),
    onEnter: choose,
  });
  input.required = true;
  input.addEventListener("input", () => choose(input.value));
  return {
    element: pickerField(label, { element, input }, detail),
    value: () => picked?.id ?? input.value,
  };
}
