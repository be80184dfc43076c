// Do not disturb: the menu that starts it, and the strip that shows and ends it.

import { byId, el, setText } from "./dom.js";
import { moment } from "./times.js";
import { say } from "./words.js";

const MORNING_HOUR = 7;

function untilMorning() {
  const morning = new Date();
  if (morning.getHours() >= MORNING_HOUR) morning.setDate(morning.getDate() + 1);
  return Math.ceil((morning.setHours(MORNING_HOUR, 0, 0, 0) - Date.now()) / 1000);
}

const CHOICES = { quietHalfHour: () => 1800, quietHour: () => 3600, quietHours: () => 3 * 3600, quietMorning: untilMorning };

export function showQuiet({ quiet_until }) {
  byId("quiet").hidden = !quiet_until;
  if (quiet_until) setText(byId("quiet").firstChild, say("quietUntil", { time: moment(quiet_until) }));
}

export function setUpQuiet(act) {
  const menu = byId("quiet-menu");
  for (const [word, seconds] of Object.entries(CHOICES)) {
    const choice = el("button.quiet");
    choice.dataset.say = word;
    choice.onclick = () => {
      menu.hidePopover();
      act("quiet", { seconds: seconds() });
    };
    menu.lastChild.before(choice);
  }
  menu.onbeforetoggle = () => {
    const { left, bottom } = byId("open-quiet").getBoundingClientRect();
    Object.assign(menu.style, { top: `${bottom + 4}px`, left: `min(${left}px, 100vw - 252px)` });
  };
  byId("quiet").lastChild.onclick = () => act("quiet", { seconds: null });
}
