// The settings dialog: shows what is saved, and sends only what the user changed.

import { call } from "./api.js";
import { CONTROLS } from "./controls.js";
import { byId, el } from "./dom.js";
import { SECTIONS } from "./sections.js";
import { locale, say } from "./words.js";

const dialog = byId("settings");
const fields = new Map();
let described = null;
let section = 0;

function changes(about = /./) {
  const changed = [...fields].filter(
    ([key, { read, before }]) => about.test(key) && JSON.stringify(read()) !== before,
  );
  return Object.fromEntries(changed.map(([key, { read }]) => [key, read()]));
}

const isEdited = () => Object.keys(changes()).length > 0;

function tell(node, className, textContent) {
  Object.assign(node, { className, textContent });
}

function showSection(chosen) {
  section = chosen;
  [...byId("tabs").children].forEach((tab, at) => (tab.ariaCurrent = String(at === chosen)));
  [...byId("fields").children].forEach((panel, at) => (panel.hidden = at !== chosen));
}

/** Put the focus on the setting that a refusal names. */
function pointAt(message) {
  const [, field] = [...fields].find(([key]) => message.includes(key)) ?? [];
  if (!field) return;
  showSection(field.section);
  field.input.ariaInvalid = "true";
  field.input.focus();
}

/** Run one request for a button, with its progress and any refusal in `status`. */
async function attempt(button, status, job) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true"; // a disabled button would lose the focus
  tell(status, "plain", say("working"));
  try {
    await job();
  } catch (refusal) {
    tell(status, "problem", say(refusal.text));
    pointAt(status.textContent);
  } finally {
    button.ariaDisabled = null;
  }
}

function fieldRow(row, section) {
  const { key, kind, label, help } = row;
  const control = CONTROLS[kind](described.values[key], row);
  fields.set(key, { ...control, label, section, before: JSON.stringify(control.read()) });
  const by = described.overridden[key];
  const caption = el("label", { htmlFor: key }, say(label));
  const helpNote = help && el("small", {}, say(help));
  const override = by && el("small.override", {}, say("overridden", { by }));
  const restart = described.restart.includes(key) && el("span.tag.warn", {}, say("needsRestart"));
  Object.assign(control.input, {
    id: key,
    ariaLabel: say(label),
    ariaDescribedByElements: [helpNote, override, restart].filter(Boolean),
  });
  return el("div.field", {}, el("div", {}, caption, restart, helpNote), control.node, override);
}

function trialRow({ trial, done, about }) {
  const status = el("p", { role: "status" });
  const button = el("button", { type: "button" }, say(trial));
  button.onclick = () =>
    attempt(button, status, async () => {
      const result = await call(`settings/${trial}`, { changes: changes(about) });
      tell(status, "good", say(done, result));
    });
  return el("div.trial", {}, button, status);
}

function rowNode(row, section) {
  if (row.heading) return el("h3", {}, say(row.heading));
  return row.trial ? trialRow(row) : fieldRow(row, section);
}

async function offerChoices() {
  try {
    const lists = await call("settings/choices", { changes: changes(/^(tts\.provider|locale)$/) });
    for (const [key, names] of Object.entries(lists)) {
      fields.get(key)?.offer(names.map((name) => [name, name]));
    }
  } catch (refusal) {
    tell(byId("verdict"), "problem", say(refusal.text));
  }
}

function showVerdict() {
  if (isEdited()) return tell(byId("verdict"), "plain", say("unsaved"));
  const names = described.restart.map((key) => say(fields.get(key).label));
  if (!names.length) return tell(byId("verdict"), "plain", say("savesTo", described));
  tell(byId("verdict"), "good", say("restartFor", { names: new Intl.ListFormat(locale()).format(names) }));
}

function build(description) {
  const focused = document.activeElement.id;
  described = description;
  fields.clear();
  byId("tabs").replaceChildren(
    ...SECTIONS.map(({ title }, at) =>
      el("button.quiet", { type: "button", onclick: () => showSection(at) }, say(title))),
  );
  byId("fields").replaceChildren(
    ...SECTIONS.map(({ title, rows }, at) =>
      el("section", { ariaLabel: say(title) }, ...rows.map((row) => rowNode(row, at)))),
  );
  fields.get("llm.service").offer(described.services.map(({ name, title }) => [name, title]));
  showSection(section);
  fields.get(focused)?.input.focus();
  showVerdict();
  offerChoices();
}

function onEdit({ target }) {
  target.ariaInvalid = null;
  const service = target.id === "llm.service" && described.services.find(({ name }) => name === target.value);
  if (service) {
    byId("llm.base_url").value = service.base_url;
    byId("llm.model").value = service.model;
  }
  if (["tts.provider", "locale"].includes(target.id)) {
    fields.get("tts.voice").offer([], ""); // another engine or language has other voices
    offerChoices();
  }
  showVerdict();
}

const load = () => attempt(byId("reload"), byId("verdict"), async () => build(await call("settings")));

function save(event) {
  event.preventDefault();
  if (!described) return;
  attempt(byId("save"), byId("verdict"), async () => {
    build(await call("settings", { revision: described.revision, changes: changes() }));
    if (!described.restart.length) tell(byId("verdict"), "good", say("saved"));
  });
}

export function setUpSettings() {
  byId("open-settings").onclick = () => {
    dialog.showModal();
    if (!isEdited()) load(); // edits outlast a slip of the Escape key
  };
  byId("close-settings").onclick = () => dialog.close();
  byId("reload").onclick = load;
  byId("fields").oninput = onEdit;
  dialog.querySelector("form").onsubmit = save;
}
