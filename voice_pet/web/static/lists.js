// Reminders and conditions.

import { byId, el, setText, sync } from "./dom.js";
import { locale, say } from "./words.js";

const CLOCK = { hour: "numeric", minute: "2-digit" };
const A_MONDAY = [2024, 0, 1];

function when({ due, repeat }) {
  const date = new Date(due);
  if (repeat) {
    const [year, month, monday] = A_MONDAY;
    const name = (day) => new Date(year, month, monday + day).toLocaleString(locale(), { weekday: "short" });
    const days = repeat.days.length === 7 ? say("daily") : repeat.days.map(name).join(" ");
    return `${days} ${date.toLocaleString(locale(), CLOCK)}`;
  }
  const today = date.toDateString() === new Date().toDateString();
  const day = today ? {} : { month: "short", day: "numeric", weekday: "short" };
  return date.toLocaleString(locale(), { ...day, ...CLOCK });
}

function countdown(due) {
  const seconds = Math.ceil((new Date(due) - Date.now()) / 1000);
  if (seconds <= 0 || seconds >= 3600) return "";
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return ` · ${say("left", { time })}`;
}

const reminderOf = new WeakMap();

function showTimes() {
  for (const node of byId("reminders").querySelectorAll("small")) {
    const reminder = reminderOf.get(node);
    setText(node, when(reminder) + countdown(reminder.due));
  }
}

function reminderNode(reminder, act) {
  const label = reminder.label || say(reminder.seconds ? "timer" : "alarm");
  const time = el("small");
  reminderOf.set(time, reminder);
  const onclick = () => {
    byId("reminders-title").focus(); // the button is about to go
    act("reminders/cancel", { id: reminder.id });
  };
  return el(
    "li",
    {},
    el("div", {}, label, time),
    el(reminder.state === "scheduled" ? "span.tag" : "span.tag.warn", {}, say(reminder.state)),
    el("button.quiet.small", { onclick, ariaLabel: `${say("cancel")} ${label}` }, say("cancel")),
  );
}

function conditionNode({ key, severity, status, text }) {
  return el(
    `li.${severity}`,
    {},
    el("div", {}, text, el("small", {}, `${say(severity)} · ${key}`)),
    el(status === "delivered" ? "span.tag.good" : "span.tag.warn", {}, say(status)),
  );
}

export function showLists({ reminders, conditions }, act) {
  sync(byId("reminders"), reminders, (reminder) => reminderNode(reminder, act));
  sync(byId("conditions"), conditions, conditionNode);
  showTimes();
}

setInterval(showTimes, 1000);
