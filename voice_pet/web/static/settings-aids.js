// What helps to fill the fields in: lists to choose from, suggestions, and trials before saving.

import { call } from "./api.js";
import { fill } from "./controls.js";
import { el } from "./dom.js";
import { changes, fields } from "./settings-fields.js";
import { linked } from "./settings-links.js";
import { S } from "./settings-words.js";
import { say } from "./words.js";

const TRIALS = {
  preview: { about: /^(tts\.|locale$|pet\.name$)/, done: S.previewed },
  test: { about: /^llm\./, done: S.tested },
};
const ABOUT_VOICES = /^(tts\.provider|locale)$/;
const ABOUT_SERVICE = /^llm\.(service|base_url|api_key)$/;

export function show(node, className, message) {
  node.className = className;
  node.replaceChildren(...(message ? linked(message) : []));
}

/** Run one job for a button at a time. */
export async function whileBusy(button, job) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true"; // a disabled button would lose the focus
  try {
    await job();
  } finally {
    button.ariaDisabled = null;
  }
}

/** Ask about the fields as they stand. The answer is null if they were edited while it came. */
async function ask(route, about) {
  const asked = changes(about);
  const outcome = await call(`settings/${route}`, { changes: asked }).then(
    (result) => ({ result }),
    (refusal) => ({ refusal }),
  );
  return JSON.stringify(asked) === JSON.stringify(changes(about)) ? outcome : null;
}

export function trialRow(trial) {
  const { about, done } = TRIALS[trial];
  const status = el("p", { role: "status" });
  const button = el("button", { type: "button" }, say(S[trial]));
  status.dataset.trial = trial;
  button.onclick = () =>
    whileBusy(button, async () => {
      show(status, "plain", say(S.working));
      const outcome = await ask(trial, about);
      if (outcome?.refusal) show(status, "problem", say(outcome.refusal.text));
      else show(status, "good", outcome && say(done, outcome.result));
    });
  return el("div.trial", {}, button, status);
}

async function offerChoices() {
  const lists = (await ask("choices", ABOUT_VOICES))?.result ?? {};
  for (const [key, names] of Object.entries(lists)) fields.get(key)?.offer(names.map((name) => [name, name]));
}

function offerModels() {
  const { input, extra } = fields.get("llm.model");
  const button = el("button.small", { type: "button" }, say(S.listModels));
  button.onclick = () =>
    whileBusy(button, async () => {
      const outcome = await ask("models", ABOUT_SERVICE);
      if (!outcome) return;
      const models = outcome.result?.models ?? [];
      const select = el("select", { ariaLabel: say(S.chooseModel) }, new Option(say(S.chooseModel), ""));
      select.append(...models.map((name) => new Option(name)));
      select.onchange = () => select.value && fill(input, select.value);
      const why = el("small", { role: "status" }, ...linked(say(outcome.refusal?.text ?? S.noModels)));
      extra.replaceChildren(...(models.length ? [select] : [why, button]));
      extra.querySelector("select, button").focus();
    });
  extra.replaceChildren(button);
}

async function suggestPhrase() {
  const outcome = await ask("phrase", /^pet\.name$/);
  if (!outcome) return;
  const phrase = outcome.result?.phrase;
  const { extra } = fields.get("pet.name");
  const { input } = fields.get("wake.phrases");
  const button = el("button.small", { type: "button" }, say(S.usePhrase, { phrase }));
  button.onclick = () => {
    fill(input, phrase);
    input.focus();
    button.remove();
  };
  extra.replaceChildren(...(phrase && !input.value.includes(phrase) ? [button] : []));
}

export function startAids(services) {
  fields.get("llm.service").offer(services.map(({ name, title }) => [name, title]));
  offerModels();
  offerChoices();
}

export function aidEdit(key, services) {
  for (const status of document.querySelectorAll("#settings [data-trial]")) {
    if (TRIALS[status.dataset.trial].about.test(key)) show(status, "", ""); // it was about other values
  }
  const service = key === "llm.service" && services.find(({ name }) => name === fields.get(key).read());
  if (service) {
    fill(fields.get("llm.base_url").input, service.base_url);
    fill(fields.get("llm.model").input, service.model);
  }
  if (ABOUT_SERVICE.test(key)) offerModels();
  if (ABOUT_VOICES.test(key)) {
    fields.get("tts.voice").offer([], ""); // another engine or language has other voices
    offerChoices();
  }
  if (key === "pet.name") suggestPhrase();
}
