// The conversation, the box to type in, and the last turn's timing.

import { byId, el, sync } from "./dom.js";
import { say } from "./words.js";

const MARKS = { cancelled: "interrupted", preempted: "interrupted", failed: "unspoken" };

function entryNode({ question, reply, outcome, announcement, notice, error }) {
  const waiting = question && !(reply || outcome || error);
  return el(
    "li",
    {},
    question && el("p.question", {}, question),
    waiting && el("p.reply.waiting", { ariaHidden: "true" }, el("i"), el("i"), el("i")),
    reply && el("p.reply", {}, reply),
    MARKS[outcome] && !error && el("span.tag.warn", {}, say(MARKS[outcome])),
    announcement && el("p.announcement", {}, el("small", {}, say("announced")), announcement),
    notice && el("p.notice", {}, say(notice)),
    error && el("p.problem", {}, say(error)),
  );
}

function showTiming(timing) {
  const figure = byId("timing");
  figure.hidden = !timing;
  if (!timing) return;
  const [caption, bar, legend] = figure.children;
  const stages = Object.entries(timing.stages).filter(([, ms]) => ms >= 5);
  caption.textContent = say("timing", { seconds: (timing.total_ms / 1000).toFixed(2) });
  bar.replaceChildren(...stages.map(([name]) => el(`i.${name}`)));
  stages.forEach(([, ms], at) => (bar.children[at].style.flexGrow = ms));
  legend.replaceChildren(...stages.map(([name, ms]) => el(`li.${name}`, {}, `${say(name)} ${(ms / 1000).toFixed(2)}`)));
}

export function showTalk({ entries, timing, muted }) {
  sync(byId("entries"), entries, entryNode);
  byId("opening").hidden = entries.some((entry) => !entry.notice);
  byId("mute").ariaPressed = String(muted);
  showTiming(timing);
}

export function setUpTalk(act) {
  const box = byId("question");
  byId("ask").onsubmit = async (event) => {
    event.preventDefault();
    const text = box.value;
    if (!text.trim()) return;
    box.value = "";
    byId("scroll").scrollTop = 0; // the end, as the list is reversed
    if (!(await act("ask", { text }))) box.value = text + box.value;
  };
  byId("mute").onclick = () => act("mute", { muted: byId("mute").ariaPressed !== "true" });
  byId("forget").onclick = () => act("forget");
  for (const name of ["ideaTime", "ideaTimer"]) {
    const idea = el("button", { onclick: () => act("ask", { text: say(name) }) });
    Object.assign(idea.dataset, { say: name, needsPet: "" });
    byId("ideas").append(idea);
  }
}
