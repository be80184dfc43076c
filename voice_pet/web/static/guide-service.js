// The guide's step for the LLM service: its address, its key, a model from its list, and a test.

import { call } from "./api.js";
import { el } from "./dom.js";
import { labelled } from "./editor.js";
import { button } from "./guide-steps.js";
import { G } from "./guide-words.js";
import { say } from "./words.js";

const TYPED = "\n"; // no model's name, so it can stand for "another"

export function service({ values, services, view, attempt, save, tell, next }) {
  const isNew = !(values["llm.service"] || values["llm.base_url"]);
  const which = el("select", {}, ...services.map(({ name, title }) => new Option(say(title), name)), new Option(say(G.otherService), ""));
  if (!isNew) which.value = values["llm.service"].toLowerCase();
  if (which.selectedIndex < 0) which.value = "";
  const preset = () => services.find(({ name }) => name === which.value);
  const box = (more) => el("input", { spellcheck: false, autocapitalize: "off", ...more });
  const [address, key] = [box({ placeholder: "https://…/v1" }), box({ type: "password", autocomplete: "off" })];
  const [listed, typed] = [el("select"), box({ ariaLabel: say(G.modelName), placeholder: say(G.modelName) })];
  const [addressRow, keyRow, modelRow] = [labelled(G.address, address), labelled(G.key, key), labelled(G.model, listed, typed)];
  const saveAnyway = button(G.saveAnyway, async () => (await attempt(() => save(changes()))) && next(), ".small");
  const model = () => (listed.value === TYPED ? typed.value.trim() : listed.value);
  let first = null;
  let asking = 0;

  /** The stored key belongs to the stored address, and goes nowhere else. */
  const keepsKey = () => values["llm.api_key"] && which.value === first.name && address.value === first.address;

  function changes() {
    const wanted = { "llm.service": which.value, "llm.base_url": address.value.trim(), "llm.model": model(), "llm.api_key": key.value.trim() };
    if (keepsKey() && !wanted["llm.api_key"]) {
      for (const name of ["llm.service", "llm.base_url", "llm.api_key"]) delete wanted[name];
    }
    return wanted;
  }

  function offer(names, chosen) {
    listed.replaceChildren(...names.map((name) => new Option(name)), new Option(say(G.otherModel), TYPED));
    listed.value = names.includes(chosen) ? chosen : TYPED;
    typed.value = names.includes(chosen) ? "" : chosen;
    listed.hidden = !names.length;
    refresh();
  }

  function refresh() {
    typed.hidden = listed.value !== TYPED;
    key.placeholder = say(keepsKey() ? G.keyStored : preset()?.needs_key ? G.keyHint : G.keyOptional);
    saveAnyway.hidden = true;
  }

  /** The key is sent only to an address that the user has chosen and can see the name of. */
  async function listModels() {
    const mine = ++asking;
    if (!address.value.trim() || (preset()?.needs_key && !key.value.trim() && !keepsKey())) return;
    try {
      const { models } = await call("settings/models", { changes: changes() });
      if (mine !== asking || !models.length) return;
      // Some services answer to names that they do not list, so only a suggestion gives way.
      const isOwn = model() && (listed.value === TYPED || model() === values["llm.model"]);
      offer(models, isOwn || models.includes(model()) ? model() : models[0]);
    } catch (refusal) {
      if (mine === asking) tell("problem", say(refusal.text));
    }
  }

  function choose(baseUrl, name) {
    address.value = baseUrl || preset()?.base_url || "";
    first ??= { name: which.value, address: address.value };
    addressRow.hidden = Boolean(preset()?.needs_key) && address.value === preset().base_url;
    key.value = "";
    name ||= preset()?.model ?? "";
    offer(name ? [name] : [], name);
    listModels();
  }

  choose(values["llm.base_url"], values["llm.model"]);
  const fields = el("div.entries", {}, labelled(G.service, which), addressRow, keyRow, modelRow);
  fields.oninput = () => {
    asking++;
    tell("", "");
    refresh();
  };
  which.onchange = () => choose();
  address.onchange = key.onchange = listModels;

  async function test() {
    asking++; // a list that came later could change the model under the test
    const tested = changes();
    const worked = await attempt(async () => {
      const { ms } = await call("settings/test", { changes: tested });
      await save(tested);
      return { [view.locale]: say(G.tested, { ms }) };
    }, G.testing);
    saveAnyway.hidden = worked;
    proven = worked && JSON.stringify(tested);
    return worked;
  }

  let proven = view.has_service && JSON.stringify(changes());
  const nodes = [fields, el("div.across.snug", {}, button(G.test, test), saveAnyway)];
  const submit = () => proven === JSON.stringify(changes()) || test();
  return { title: G.serviceTitle, about: G.serviceAbout, nodes, submit, skippable: true };
}
