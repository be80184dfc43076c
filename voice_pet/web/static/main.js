// Follows the pet, and hands what changes to the parts of the page.

import { call, follow } from "./api.js";
import { byId, setText } from "./dom.js";
import { showLists } from "./lists.js";
import { isFloating, setUpPet, showPet } from "./pet.js";
import { setUpSettings } from "./settings.js";
import { setUpTalk, showTalk } from "./talk.js";
import { say, setLocale } from "./words.js";

const LEVELS = ["input_level", "output_level"];
// The conversation lives in the pet's memory, so it leaves the page when the pet does.
const AWAY = { connected: false, muted: false, trouble: null, timing: null, entries: [], reminders: [], conditions: [] };

const view = {};
let following = null;

function show(changes) {
  if (changes.locale) setLocale(changes.locale);
  Object.assign(view, changes);
  showPet(view);
  if (Object.keys(changes).every((name) => LEVELS.includes(name))) return;
  showTalk(view);
  showLists(view, act);
  for (const node of document.querySelectorAll("[data-needs-pet]")) node.disabled = !view.connected;
}

function tell(id, message) {
  byId(id).hidden = !message;
  setText(byId(id), message);
}

/** Ask the pet to do something. Returns whether it did, and shows the reason if not. */
async function act(path, body = {}) {
  try {
    await call(path, body);
    tell("refusal", "");
    return true;
  } catch (refusal) {
    tell("refusal", say(refusal.text));
    return false;
  }
}

function onChange(changes) {
  if (view.connected) return show(changes);
  tell("banner", "");
  tell("refusal", "");
  show({ ...changes, connected: true });
}

function onLost(refusal) {
  show(AWAY);
  tell("banner", say(refusal.reason === "away" ? "reconnecting" : refusal.text));
}

/** A browser allows six connections to a host, so a tab that nobody sees gives its own up. */
function followIfSeen() {
  if (document.hidden && !isFloating()) {
    following?.abort();
    following = null;
  } else if (!following) {
    following = new AbortController();
    follow(onChange, onLost, following.signal);
  }
}

setUpPet(act, followIfSeen);
setUpTalk(act);
setUpSettings();
show({ ...AWAY, locale: navigator.language.startsWith("zh") ? "zh-CN" : "en-US" });
document.addEventListener("visibilitychange", followIfSeen);
followIfSeen();
