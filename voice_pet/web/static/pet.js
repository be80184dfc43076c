// The character's mood, and its floating window.

import { byId, el, setText } from "./dom.js";
import { locale, say } from "./words.js";

const WORRY_MS = 8000;
const HINTS = {
  standby: "hintCall",
  worried: "hintCall",
  wake: "hintTalk",
  recording: "hintTalk",
  thinking: "hintInterrupt",
  speaking: "hintInterrupt",
};

// Held here, because the stage leaves this document when it floats.
const [stage, button, caption, hint] = ["stage", "pet", "mood", "hint"].map(byId);
let trouble = null;
let worry = null;

/** A root mean square as 0 to 1, between two levels in dB. */
function loudness(level, quiet, loud) {
  const share = (20 * Math.log10(level) - quiet) / (loud - quiet);
  return Math.min(1, Math.max(0, share)).toFixed(2);
}

function moodOf(view) {
  if (!view.connected) return "away";
  if (worry && !["wake", "recording"].includes(view.state)) return "worried";
  return view.state === "transcribing" ? "thinking" : view.state;
}

export function showPet(view) {
  if (view.trouble !== trouble) {
    trouble = view.trouble;
    clearTimeout(worry);
    worry = trouble && setTimeout(() => ((worry = null), showPet(view)), WORRY_MS);
  }
  const mood = moodOf(view);
  const saying = mood === "speaking" || (mood === "worried" && view.state === "speaking");
  Object.assign(stage.dataset, { mood, muted: view.muted });
  stage.style.setProperty("--heard", view.connected ? loudness(view.input_level, -52, -14) : 0);
  stage.style.setProperty("--said", saying ? loudness(view.output_level, -40, -12) : 0);
  setText(caption, say(mood === "thinking" ? view.state : mood));
  setText(hint, view.connected ? say(view.muted ? "hintMuted" : HINTS[mood], view) : "");
  button.ariaLabel = say(["thinking", "speaking"].includes(view.state) ? "interruptIt" : "wakeIt");
}

export const isFloating = () => stage.ownerDocument !== document;

async function float(onMove) {
  const floating = await documentPictureInPicture.requestWindow({ width: 240, height: 260 });
  const { head, body, documentElement } = floating.document;
  for (const sheet of ["/base.css", "/pet.css"]) {
    head.append(el("link", { rel: "stylesheet", href: location.origin + sheet }));
  }
  documentElement.lang = locale();
  body.className = "floating";
  const moveTo = (parent) => {
    parent.append(stage);
    byId("come-back").hidden = !isFloating();
    byId("float").disabled = isFloating();
    onMove();
  };
  floating.addEventListener("pagehide", () => moveTo(byId("home")));
  byId("come-back").onclick = () => floating.close();
  moveTo(body);
}

export function setUpPet(act, onMove) {
  button.onclick = () => act("poke");
  byId("float").hidden = !("documentPictureInPicture" in window);
  byId("float").onclick = () => float(onMove);
}
