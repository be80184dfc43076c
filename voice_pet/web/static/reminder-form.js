// The form that adds or edits an alarm, a timer or a reminder.

import { call } from "./api.js";
import { el } from "./dom.js";
import { labelled, openEditor } from "./editor.js";
import { split, twoDigits } from "./times.js";
import { locale, say, text } from "./words.js";

const A_MONDAY = [2024, 0, 1];
const REPEATS = {
  none: text("不重复", "Once"),
  daily: text("每天", "Every day"),
  workdays: text("工作日", "Workdays"),
  days_off: text("休息日", "Days off"),
  weekly: text("每周", "Every week"),
  monthly: text("每月", "Every month"),
  yearly: text("每年", "Every year"),
  interval: text("每隔一段时间", "At an interval"),
};
const W = {
  addTitle: text("添加提醒", "Add a reminder"),
  editTitle: text("修改提醒", "Edit the reminder"),
  label: text("内容", "What for"),
  labelHint: text("比如：喝水（可不填）", "Such as: stretch (optional)"),
  repeat: text("重复", "Repeat"),
  date: text("日期", "Date"),
  time: text("时间", "Time"),
  units: [text("小时", "Hours"), text("分钟", "Minutes"), text("秒", "Seconds")],
  everyMinutes: text("间隔（分钟）", "Minutes between"),
  more: text("更多", "More"),
  advance: text("提前（分钟）", "Minutes ahead"),
  count: text("共几次", "How many times"),
  until: text("结束日期", "Last day"),
  lunar: text("上面的日期是农历", "The date above is a lunar date"),
  kinds: {
    reminder: text("到时间说一遍。", "Said once, when it is due."),
    alarm: text("一直响到你关掉它。", "Rings until you stop it."),
    timer: text("倒计时结束后，一直响到你关掉它。", "Counts down, then rings until you stop it."),
  },
};

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const number = (value, more) => el("input", { type: "number", min: 0, value: value || "", ...more });
const chip = (type, name, value, checked, label) => el("label", {}, el("input", { type, name, value, checked }), el("span", {}, label));
const chosen = (group) => [...group.querySelectorAll(":checked")].map((input) => input.value);

function wallTime(date) {
  const [month, day, hour, minute] = [date.getMonth() + 1, date.getDate(), date.getHours(), date.getMinutes()].map(twoDigits);
  return `${date.getFullYear()}-${month}-${day}T${hour}:${minute}`;
}

function weekdayChips(days = []) {
  const [year, month, monday] = A_MONDAY;
  const name = (day) => new Date(year, month, monday + day).toLocaleString(locale(), { weekday: "short" });
  return el("div.chips.days", { role: "group" }, ...[0, 1, 2, 3, 4, 5, 6].map((day) => chip("checkbox", "day", day, days.includes(day), name(day))));
}

/**
 * A schedule set by voice can hold more than this form shows, such as several times a day.
 * So an edit sends the old schedule with only the changed fields replaced.
 */
function edited(form, before, now) {
  const changed = Object.fromEntries(Object.entries(now).filter(([name, value]) => !same(value, before[name])));
  if (!Object.keys(changed).length) return {};
  if (!form.repeat || changed.repeat || "in_seconds" in now) return now;
  const newDay = now.at.slice(0, 10) !== before.at.slice(0, 10) && ["monthly", "yearly"].includes(now.repeat);
  return { ...form, ...changed, ...(newDay && { month_days: [], nth: 0, weekdays: [] }) };
}

export function editReminder(reminder) {
  const form = reminder?.form ?? {};
  const nextHour = new Date().setHours(new Date().getHours() + 1, 0);
  const [day, clock] = (form.at ?? wallTime(new Date(reminder?.due ?? nextHour))).split("T");
  const kinds = el("div.chips", { role: "radiogroup" }, ...Object.keys(W.kinds).map((kind) =>
    chip("radio", "kind", kind, kind === (reminder?.kind ?? "reminder"), say(kind))));
  const explanation = el("small");
  const label = el("input", { value: reminder?.label ?? "", placeholder: say(W.labelHint), autofocus: true });
  const lengths = split(form.in_seconds ?? 300).map((count) => number(count, { placeholder: "0" }));
  const repeat = el("select", {}, ...Object.entries(REPEATS).map(([name, words]) => new Option(say(words), name)));
  repeat.value = form.repeat ?? "none";
  const date = el("input", { type: "date", value: day });
  const time = el("input", { type: "time", value: clock, required: true });
  const weekdays = weekdayChips(form.repeat === "weekly" ? form.weekdays ?? [0, 1, 2, 3, 4, 5, 6] : [(new Date(`${day}T12:00`).getDay() + 6) % 7]);
  const [every, advance] = [form.every_minutes ?? 60, form.advance_minutes].map((value) => number(value, { step: "any" }));
  const count = number(form.count);
  const until = el("input", { type: "date", value: form.until ?? "" });
  const lunar = el("input", { type: "checkbox", checked: form.lunar });

  const isTimer = () => chosen(kinds)[0] === "timer";
  const repeats = (...names) => !isTimer() && names.includes(repeat.value);
  const isDated = () => repeats("none", "monthly", "yearly");
  const isSeries = () => !isTimer() && repeat.value !== "none";
  const conditional = new Map();
  const when = (isShown, node) => (conditional.set(node, isShown), node);
  const fields = el(
    "div.entries",
    {},
    el("div", {}, kinds, explanation),
    labelled(W.label, label),
    when(isTimer, el("div.across", {}, ...lengths.map((input, at) => labelled(W.units[at], input)))),
    when(() => !isTimer(), labelled(W.repeat, repeat)),
    when(() => repeats("weekly"), weekdays),
    when(() => !isTimer(), el(
      "div.across",
      {},
      when(isDated, labelled(W.date, date)),
      labelled(W.time, time),
      when(() => repeats("interval"), labelled(W.everyMinutes, every)),
    )),
    when(() => !isTimer(), el(
      "details",
      { open: Boolean(form.advance_minutes || form.count || form.until || form.lunar) },
      el("summary", {}, say(W.more)),
      el("div.across", {}, when(() => !repeats("interval"), labelled(W.advance, advance)), when(isSeries, labelled(W.count, count)), when(isSeries, labelled(W.until, until))),
      when(isDated, el("label.tick", {}, lunar, say(W.lunar))),
    )),
  );
  fields.oninput = () => {
    conditional.forEach((isShown, node) => (node.hidden = !isShown()));
    time.disabled = isTimer(); // a hidden field must not hold the form up
    date.required = isDated() && !lunar.checked; // a date field cannot hold a lunar 30 February
    weekdays.querySelector("input").required = repeats("weekly") && !chosen(weekdays).length;
    explanation.textContent = say(W.kinds[chosen(kinds)[0]]);
  };
  fields.oninput();

  function timing() {
    if (isTimer()) return { in_seconds: lengths.reduce((total, input) => total * 60 + Number(input.value), 0) };
    // A new daily or weekly schedule begins today, whatever the hidden date field holds.
    const begins = isDated() || repeat.value === form.repeat ? date.value || day : wallTime(new Date()).slice(0, 10);
    return {
      at: `${begins}T${time.value}`,
      repeat: repeat.value,
      weekdays: repeats("weekly") ? chosen(weekdays).map(Number) : [],
      every_minutes: repeats("interval") ? Number(every.value) : 0,
      advance_minutes: repeats("interval") ? 0 : Number(advance.value),
      count: isSeries() ? Number(count.value) : 0,
      until: isSeries() ? until.value : "",
      lunar: isDated() && lunar.checked,
    };
  }

  const before = timing();
  const { id, state } = reminder ?? {};
  const change = (verb) => () => call(`reminders/${verb}`, { id });
  openEditor({
    title: reminder ? W.editTitle : W.addTitle,
    fields: [fields],
    save: () => call("reminders/save", { ...(reminder ? edited(form, before, timing()) : timing()), id, kind: chosen(kinds)[0], label: label.value }),
    extras: state === "scheduled" && reminder.repeat ? { pause: change("pause"), skip: change("skip") } : {},
  });
}
