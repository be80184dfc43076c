// The settings dialog: shows what is saved, and sends only what the user changed.
// Its tabs and fields come from the server, where each setting is declared.

import { call } from "./api.js";
import { byId, el } from "./dom.js";
import { aidEdit, show, startAids, trialRow, whileBusy } from "./settings-aids.js";
import { anyEdited, changes, fieldRow, fields, setProblem } from "./settings-fields.js";
import { linked, loadForm } from "./settings-links.js";
import { S } from "./settings-words.js";
import { locale, say } from "./words.js";

export { linked };

const dialog = byId("settings");
const heading = el("h2", { id: "settings-title" });
const close = el("button.round.quiet", { id: "close-settings", type: "button" }, "✕");
const tabs = el("nav", { id: "tabs" });
const panels = el("div", { id: "fields" });
const verdict = el("p", { id: "verdict", role: "status" });
const discard = el("button.quiet", { id: "discard", type: "button", hidden: true });
const reload = el("button", { id: "reload", type: "button" });
const save = el("button.primary", { id: "save" });

let form = null;
let described = null;
let tab = 0;
let lastSaid = ["plain", () => ""];

/** `words` is a function, so that it can be said again in another language. */
function tell(className, words) {
  lastSaid = [className, words];
  show(verdict, className, words());
  discard.hidden = !anyEdited();
}

const labelsOf = (keys) => new Intl.ListFormat(locale()).format(keys.map((key) => say(form.restart[key])));

function tellState() {
  const [fault] = described.faults;
  if (anyEdited()) tell("plain", () => say(S.unsaved));
  else if (fault) tell("problem", () => (fields.has(fault.key) ? say(S.notInForce, fault) : say(fault.message)));
  else if (described.restart.length) tell("good", () => say(S.restartFor, { names: labelsOf(described.restart) }));
  else tell("plain", () => say(S.live));
}

function showTab(chosen) {
  if (chosen !== tab) panels.scrollTop = 0;
  tab = chosen;
  [...tabs.children].forEach((button, at) => (button.ariaCurrent = String(at === chosen)));
  [...panels.children].forEach((panel, at) => (panel.hidden = at !== chosen));
}

function pointAt(key) {
  if (!fields.has(key)) return;
  showTab(fields.get(key).tab);
  tabs.children[tab].scrollIntoView({ block: "nearest", inline: "nearest" });
  fields.get(key).input.focus();
  fields.get(key).input.closest(".field").scrollIntoView({ block: "nearest" });
}

function groupNodes({ heading, note, trial, fields: declared }, at) {
  return [
    heading && el("h3", {}, say(heading)),
    note && el("p.note", {}, say(note)),
    ...declared.map((field) => fieldRow(field, at, described)),
    trial && trialRow(trial),
  ];
}

/** Draws the dialog from `described`. Unsaved entries stay as they are. */
function draw() {
  heading.textContent = say(S.title);
  close.ariaLabel = close.title = say(S.close);
  for (const button of [discard, reload, save]) button.textContent = say(S[button.id]);
  if (!described) return;
  const focused = document.activeElement.id;
  const scrolled = panels.scrollTop;
  const titles = [...new Set(form.groups.map((group) => say(group.tab)))];
  const groupsOf = (title) => form.groups.filter((group) => say(group.tab) === title);
  tabs.replaceChildren(
    ...titles.map((title, at) => el("button.quiet", { type: "button", onclick: () => showTab(at) }, title)),
  );
  panels.replaceChildren(
    ...titles.map((title, at) =>
      el("section", { ariaLabel: title }, ...groupsOf(title).flatMap((group) => groupNodes(group, at)))),
  );
  const more = say(S.more, { file: described.file, names: labelsOf(Object.keys(form.restart)) });
  panels.firstChild.append(el("p.note", {}, more));
  showTab(tab);
  fields.get(focused)?.input.focus();
  panels.scrollTop = scrolled;
  startAids(described.services);
}

async function load() {
  try {
    [form, described] = await Promise.all([loadForm(), call("settings")]);
  } catch (refusal) {
    tell("problem", () => say(refusal.text));
    return false;
  }
  draw();
  tellState();
  return true;
}

async function saveChanges() {
  const sent = changes();
  tell("plain", () => say(S.working));
  try {
    described = await call("settings", { revision: described.revision, changes: sent });
  } catch (refusal) {
    return refused(refusal);
  }
  // Whatever was typed while the answer came is still an unsaved entry.
  const now = changes();
  for (const key of Object.keys(sent)) {
    if (JSON.stringify(now[key]) === JSON.stringify(sent[key])) fields.delete(key);
  }
  draw();
  const waits = described.pending.some((key) => key in sent);
  if (anyEdited()) tellState();
  else tell("good", () => say(waits ? S.savedForLater : S.saved));
}

async function refused({ reason, key, text }) {
  if (reason === "edited_meanwhile") {
    if (await load()) tell("problem", () => say(S.meanwhile));
  } else if (fields.has(key)) {
    setProblem(key, say(text));
    pointAt(key);
    tell("problem", () => say(S.notSaved, { key }));
  } else {
    tell("problem", () => say(text));
  }
}

function onEdit({ target }) {
  const { key } = target.closest(".field").dataset;
  setProblem(key, "");
  aidEdit(key, described.services);
  tellState();
}

/** Opens the dialog, at the field of `key` if one is given. */
export async function openSettings(key) {
  if (!dialog.open) dialog.showModal();
  else if (fields.has(key)) return pointAt(key);
  if (await load()) pointAt(key);
}

export function setUpSettings() {
  const footer = el("footer", {}, verdict, discard, reload, save);
  const sheet = el("form", { autocomplete: "off", noValidate: true }, el("header", {}, heading, close), tabs, panels, footer);
  dialog.replaceChildren(sheet);
  dialog.setAttribute("aria-labelledby", heading.id);
  draw();
  byId("open-settings").onclick = () => openSettings();
  close.onclick = () => dialog.close();
  panels.oninput = onEdit;
  reload.onclick = () =>
    whileBusy(reload, async () => (await load()) && anyEdited() && tell("plain", () => say(S.kept)));
  discard.onclick = () => {
    fields.clear();
    draw();
    tellState();
    save.focus();
  };
  sheet.onsubmit = (event) => {
    event.preventDefault();
    if (described) whileBusy(save, saveChanges);
  };
  document.addEventListener("open-setting", ({ detail }) => openSettings(detail));
  document.addEventListener("open-guide", () => dialog.close());
  let language = locale();
  new MutationObserver(() => {
    if (language === locale()) return;
    language = locale();
    draw();
    tell(...lastSaid);
  }).observe(document.documentElement, { attributeFilter: ["lang"] });
}
