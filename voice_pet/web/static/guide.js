// The first run: a dialog that leads through the steps, any of which can be redone later.

import { mountFox } from "./art/fox.js";
import { call } from "./api.js";
import { byId, el } from "./dom.js";
import { service } from "./guide-service.js";
import { extras, language, microphone, models, speaker, tryOut } from "./guide-steps.js";
import { G } from "./guide-words.js";
import { heardIn, isDeaf, saidIn } from "./pet.js";
import { linked } from "./settings.js";
import { locale, say } from "./words.js";

const ORDER = { language, models, microphone, speaker, service, extras, try: tryOut };
const NAMES = Object.keys(ORDER);

const dialog = byId("guide");
const portrait = el("div.portrait");
const fox = mountFox(portrait);
let view = {};
let offered = false; // it opens by itself only once, so that it can be closed
let shown = null;
let going = 0; // numbers each move, so that a slow one cannot undo a later one

/** The tools that a step builds with. They go dead when the user leaves it. */
function kitFor(described, status) {
  const leaving = new AbortController();
  const tell = (className, message) => {
    status.className = className;
    status.replaceChildren(...(message ? linked(message) : []));
    status.scrollIntoView({ block: "nearest" });
  };
  /** Run a request, and show why it failed, if it does. Returns whether it worked. */
  const attempt = async (job, waiting = G.working) => {
    tell("plain", waiting && say(waiting));
    try {
      const done = await job();
      tell("good", done?.[locale()]);
      return true;
    } catch (refusal) {
      tell("problem", say(refusal.text));
      return false;
    }
  };
  const save = (changes) => call("settings", { changes });
  return { ...described, view, tell, attempt, save, leaving, go, next: () => go(NAMES[NAMES.indexOf(shown.name) + 1]) };
}

function progress(current) {
  return el("nav", {}, ...NAMES.map((name, at) => {
    const dot = el("button.quiet", { type: "button", title: say(G.names[name]), onclick: () => go(name) }, el("b", {}, String(at + 1)), el("span", {}, say(G.names[name])));
    return Object.assign(dot, { ariaLabel: say(G.names[name]), ariaCurrent: name === current ? "step" : null });
  }));
}

async function go(name) {
  if (!name) return dialog.close();
  const mine = ++going;
  const described = await call("setup").catch(() => null);
  if (mine !== going || !described) return;
  shown?.kit.leaving.abort();
  const [at, status] = [NAMES.indexOf(name), el("p", { role: "status" })];
  const kit = kitFor(described, status);
  const step = ORDER[name](kit);
  const next = el("button.primary", {}, say(at === NAMES.length - 1 ? G.done : G.next));
  const title = el("h2", { id: "guide-title", tabIndex: -1 }, say(step.title, view));
  const problem = el("div.obstacle", { hidden: true }, el("p.problem"), el("button.small", { type: "button", onclick: () => call("setup/retry", {}) }, say(G.retry)));
  let submitting = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (submitting) return;
    submitting = true;
    const passed = !step.submit || (await step.submit());
    submitting = false;
    if (passed && !kit.leaving.signal.aborted) kit.next();
  };
  const quiet = (words, onclick) => el("button.quiet", { type: "button", onclick }, say(words));
  shown = { name, kit, step, next, problem, locale: locale(), said: null };
  dialog.replaceChildren(el(
    "form",
    { autocomplete: "off", noValidate: true, onsubmit },
    el("header", {}, progress(name)),
    el("div.body", {}, el("div.lead", {}, portrait, el("div", {}, title, el("p", {}, say(step.about, view)))), ...step.nodes, problem, status),
    el("footer", {}, quiet(G.close, () => dialog.close()), el("div.end", {}, at > 0 && quiet(G.back, () => go(NAMES[at - 1])), step.skippable && quiet(G.skip, kit.next), next)),
  ));
  if (!dialog.open) dialog.showModal();
  title.focus();
  update();
}

function update() {
  const { name, step, next, problem } = shown;
  const { mood = "standby", waits = false } = step.update?.(view) ?? {};
  next.classList.toggle("primary", !waits);
  const cause = [view.setup?.problem_step, "try"].includes(name) && view.setup?.problem;
  const message = cause ? say(cause.message) : "";
  problem.hidden = !message;
  if (message !== shown.said) problem.firstChild.replaceChildren(...linked((shown.said = message)));
  fox.then((show) => show({ mood: message ? "worried" : mood, heard: heardIn(view), said: saidIn(view) }));
}

const stepInNeed = () => (isDeaf(view) ? "microphone" : view.lacking_models.length ? "models" : NAMES[0]);

/** With no name, it opens where the user is needed. */
export const openGuide = (name) => go(NAMES.includes(name) ? name : view.setup?.step ?? stepInNeed());

/** A lasting trouble above the page. It is left alone while it says the same, to keep its links. */
function showStrip(id, words) {
  const [strip, message] = [byId(id), words ? say(words) : ""];
  strip.hidden = !message;
  if (strip.dataset.message !== message) strip.firstChild.replaceChildren(...(message ? linked(message) : []));
  strip.dataset.message = message;
}

export function showGuide(latest) {
  view = latest;
  showStrip("unfinished", view.setup && (view.setup.problem?.message ?? G.unfinished));
  showStrip("deaf", isDeaf(view) && view.microphone_trouble);
  if (view.setup && !offered) {
    offered = true;
    openGuide();
  }
  if (!dialog.open || !shown) return;
  if (!view.connected) return dialog.close();
  if (shown.locale !== locale()) {
    shown.locale = locale();
    go(shown.name);
  }
  update();
}

export function setUpGuide() {
  byId("open-guide").onclick = () => openGuide(view.setup?.step ?? NAMES[0]);
  byId("unfinished").lastChild.onclick = () => openGuide();
  byId("deaf").lastChild.onclick = () => openGuide("microphone");
  byId("no-service").onclick = () => openGuide("service");
  document.addEventListener("open-guide", ({ detail }) => openGuide(detail));
  dialog.onclose = () => {
    going++;
    shown.kit.leaving.abort();
    // A pet that works needs no more leading, even if some steps were never seen.
    if (view.setup && view.ready) call("setup/finish", {}).catch(() => {});
  };
}
