// The guide's steps. Each gives its `title`, `about` and `nodes`. It may give `update(view)`, which
// returns the fox's mood and whether the step still waits, and `submit()`, which may refuse to go on.

import { call } from "./api.js";
import { el, setText, sync } from "./dom.js";
import { labelled } from "./editor.js";
import { G } from "./guide-words.js";
import { markdown } from "./markdown.js";
import { heardIn, isDeaf } from "./pet.js";
import { linked } from "./settings.js";
import { say } from "./words.js";

const LOUD_ENOUGH = 0.35;
const LISTEN_AGAIN_MS = 300;
const FAILED_LISTEN_MS = 3000;
const USUAL_PHRASE = "小杰小杰";

let wantsEnglish = false; // of the latest download, so that resuming it gets the same model

export const button = (words, onclick, classes = "") => el(`button${classes}`, { type: "button", onclick }, say(words));
const megabytes = (bytes) => (bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function language({ view, save, attempt }) {
  const choices = Object.entries({ "zh-CN": "简体中文", "en-US": "English" }).map(([locale, name]) =>
    el("button.choice", { type: "button", lang: locale, ariaPressed: String(locale === view.locale), onclick: () => attempt(() => save({ locale })) }, name));
  return { title: G.hello, about: G.whichLanguage, nodes: [el("div.across", {}, ...choices)], update: () => ({ mood: "happy" }) };
}

const isRunning = ({ status }) => ["downloading", "checking"].includes(status);
const sizeOf = ({ done_bytes, total_bytes }) => `${megabytes(done_bytes)}${total_bytes ? ` / ${megabytes(total_bytes)}` : ""} MB`;

function progressOf(download) {
  const { status, model } = download;
  return say(status === "checking" ? G.checking : model ? G.downloading : G.connecting, { model, size: sizeOf(download) });
}

export function models({ attempt }) {
  const [bar, caption, log] = [el("progress", { ariaLabel: say(G.names.models) }), el("p", { role: "status" }), el("ul.log")];
  const [problem, toggle] = [el("p.problem", { role: "alert" }), button(G.download)];
  const details = el("details", {}, el("summary", {}, say(G.details)), log);
  const lacks = el("p.plain");
  const start = (english) => attempt(() => call("setup/download", { english: (wantsEnglish = english) }), null);
  const getEnglish = button(G.getEnglish, () => start(true), ".small");
  const update = ({ download, has_models, lacking_models, lacks_english_wake }) => {
    const { status, model, done_bytes, total_bytes, messages, error } = download;
    const running = isRunning(download);
    const paused = status === "idle" && Boolean(model);
    const midFile = done_bytes < total_bytes; // the bar is one file's, so a full one would mislead
    const settled = has_models && !(running || paused || error);
    bar.hidden = !(running || (paused && midFile));
    if (total_bytes && status !== "checking") bar.value = done_bytes / total_bytes;
    else bar.removeAttribute("value");
    const state = paused ? (midFile ? G.pausedAt : G.paused) : settled && G.installed;
    setText(caption, running ? progressOf(download) : state ? say(state, { size: sizeOf(download) }) : "");
    caption.className = settled ? "good" : "";
    setText(lacks, settled ? lacking_models.map((role) => say(G.lacking[role])).join(" ") : "");
    sync(log, messages, (message) => el("li", {}, message));
    details.hidden = !messages.length;
    if (error && problem.hidden) details.open = true; // they hold each source's own cause
    problem.hidden = !error;
    setText(problem, error ?? "");
    setText(toggle, say(running ? "pause" : paused ? G.resume : error ? G.retry : !has_models ? G.download : lacking_models.length ? G.getTheRest : G.upgrade));
    toggle.classList.toggle("primary", !running && !has_models);
    toggle.onclick = () => (running ? attempt(() => call("setup/pause", {}), null) : start(wantsEnglish && (paused || Boolean(error))));
    getEnglish.hidden = !(settled && lacks_english_wake);
    return { mood: running ? "thinking" : error ? "worried" : has_models ? "happy" : "standby", waits: !has_models };
  };
  return { title: G.modelsTitle, about: G.modelsAbout, nodes: [bar, el("div.across.snug", {}, caption, toggle), lacks, el("div.across.snug", {}, getEnglish), problem, details], update };
}

function deviceChoice({ values, save, attempt }, key, words) {
  const select = el("select");
  const offer = (names) => {
    const chosen = select.options.length ? select.value : values[key];
    select.replaceChildren(new Option(say(G.systemDefault), ""), ...[...new Set([...names, chosen])].filter(Boolean).map((name) => new Option(name)));
    select.value = chosen;
  };
  const look = () => call("settings/choices", { changes: {} }).then((lists) => offer(lists[key]), () => {});
  offer([]);
  look();
  select.onchange = () => attempt(() => save({ [key]: select.value }));
  return el("div.across.snug", {}, labelled(words, select), button(G.lookAgain, look, ".quiet"));
}

export function microphone(kit) {
  const meter = el("div.meter", { role: "meter", ariaLabel: say(G.level), ariaValueMin: 0, ariaValueMax: 1 }, el("i"));
  const [verdict, unmute] = [el("p", { role: "status" }), button(G.unmute, () => kit.attempt(() => call("mute", { muted: false })))];
  let [heard, fault, shown] = [false, null, null];
  const choice = deviceChoice(kit, "audio.input_device", G.names.microphone);
  choice.addEventListener("change", () => (heard = false));
  // A running pet feeds the meter by itself. Until there is one, the microphone is opened for it.
  (async () => {
    while (!kit.leaving.signal.aborted) {
      fault = kit.view.ready ? null : await call("setup/microphone", {}).then(() => null, (refusal) => refusal.text);
      update(kit.view);
      await pause(fault ? FAILED_LISTEN_MS : LISTEN_AGAIN_MS);
    }
  })();
  function update(view) {
    const level = heardIn(view);
    heard ||= level >= LOUD_ENOUGH;
    meter.ariaValueNow = level;
    meter.style.setProperty("--level", level);
    unmute.hidden = !view.muted;
    const cause = view.ready ? isDeaf(view) && view.microphone_trouble : fault;
    const words = say(cause || (view.muted ? G.isMuted : heard ? G.heard : G.speakUp));
    if (words !== shown) verdict.replaceChildren(...linked((shown = words)));
    verdict.className = cause ? "problem" : heard && !view.muted ? "good" : "plain";
    return { mood: cause ? "worried" : "recording" };
  }
  return { title: G.microphoneTitle, about: G.microphoneAbout, nodes: [choice, meter, el("div.across.snug", {}, verdict, unmute)], update };
}

export function speaker(kit) {
  let playing = false;
  const play = button(G.play, async () => {
    if (playing) return;
    playing = true;
    await kit.attempt(() => call("settings/preview", { changes: {} }).then(() => G.played), G.playing);
    playing = false;
  });
  const nodes = [deviceChoice(kit, "audio.output_device", G.names.speaker), el("div.across.snug", {}, play)];
  return { title: G.speakerTitle, about: G.speakerAbout, nodes, update: ({ state }) => ({ mood: state === "speaking" ? state : "standby" }) };
}

export function extras({ values, save, attempt }) {
  const city = el("input", { value: values["weather.city"], placeholder: say(G.cityHint) });
  const listens = el("input", { type: "checkbox", checked: values["listen.listen_after_question"] });
  const credit = el("a", { href: "https://open-meteo.com/", target: "_blank", rel: "noreferrer" }, say("credit"));
  const nodes = [
    labelled(G.city, city, el("small", {}, say(G.cityAbout), " ", credit)),
    el("label.tick", {}, listens, el("span", {}, say(G.listens), el("small", {}, say(G.listensAbout)))),
  ];
  const submit = () => {
    const wanted = Object.entries({ "weather.city": city.value.trim(), "listen.listen_after_question": listens.checked });
    const changes = wanted.filter(([key, value]) => value !== values[key]);
    return !changes.length || attempt(() => save(Object.fromEntries(changes)));
  };
  return { title: G.extrasTitle, about: G.extrasAbout, nodes, submit };
}

export function tryOut({ view, attempt, go }) {
  const [state, said] = [el("p.plain", { role: "status" }), el("div.said")];
  const sounds = view.phrase === USUAL_PHRASE && view.locale !== "zh-CN" && el("small", {}, "xiǎo jié xiǎo jié · “shyow jyeh shyow jyeh”");
  const poke = button(G.poke, () => attempt(() => call("poke", {}), null), ".quiet.small");
  const toModels = button(G.toModels, () => go("models"), ".small");
  const since = Math.max(0, ...view.entries.map(({ id }) => id));
  const update = (view) => {
    const turn = view.entries.findLast(({ id, question }) => id > since && question);
    const lines = turn ? [["question", turn.question], ["reply", turn.outcome ? turn.reply : view.speaking_text], ["problem", turn.error && say(turn.error)]] : [];
    sync(said, lines.filter(([, words]) => words), ([kind, words]) =>
      kind === "reply" ? el("div.reply", {}, ...markdown(words)) : el(`p.${kind}`, {}, ...(kind === "problem" ? linked(words) : [words])));
    const worked = turn?.outcome === "completed" && !turn.error && view.state === "standby";
    const fetching = !view.ready && isRunning(view.download);
    const notYet = view.setup?.problem ? "notSetUp" : view.has_models ? "starting" : G.needsModels;
    toModels.hidden = view.has_models || fetching;
    const deaf = isDeaf(view) && !worked;
    const idle = view.muted ? G.isMuted : G.waiting;
    setText(state, fetching ? progressOf(view.download) : say(!view.ready ? notYet : worked ? G.allSet : deaf ? G.cannotHear : view.state === "standby" ? idle : view.state));
    state.className = worked ? "good" : deaf ? "problem" : "plain";
    poke.hidden = !view.ready || view.state !== "standby" || worked || deaf;
    return { mood: !view.ready ? "away" : worked ? "happy" : deaf ? "worried" : view.state === "transcribing" ? "thinking" : view.state };
  };
  const nodes = [el("p.phrase", {}, say(G.phrase, view), sounds), said, el("div.across.snug", {}, state, poke, toModels)];
  return { title: G.tryTitle, about: G.tryAbout, nodes, update };
}
