// The page's words. A text has the same shape as one from the server.

export const text = (zh, en) => ({ "zh-CN": zh, "en-US": en });

export const locale = () => document.documentElement.lang;

/** A text, or the name of one in WORDS, in the page's language, with each `{name}` filled in. */
export function say(what, values = {}) {
  const template = (WORDS[what] ?? what)[locale()];
  return template.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export function setLocale(name) {
  document.documentElement.lang = name;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-name]")) {
    node.ariaLabel = node[node.matches("input") ? "placeholder" : "title"] = say(node.dataset.name);
  }
}

export const WORDS = {
  settings: text("设置", "Settings"),
  float: text("悬浮窗", "Float"),
  comeBack: text("把小杰叫回来", "Bring the pet back"),
  noAnswer: text("连不上 voice-pet。它还在运行吗？", "voice-pet does not answer. Is it still running?"),
  reconnecting: text(
    "连不上 voice-pet。再次运行 voice-pet run-live 后，页面会自动恢复。",
    "voice-pet is not answering. This page reconnects once voice-pet run-live runs again.",
  ),

  away: text("不在线", "Not connected"),
  standby: text("打个小盹", "Dozing"),
  wake: text("我在呢！", "I'm here!"),
  recording: text("在听你说…", "Listening…"),
  transcribing: text("让我听清楚…", "Catching your words…"),
  thinking: text("想一想…", "Thinking…"),
  speaking: text("正在说", "Speaking"),
  worried: text("哎呀，出了点问题", "Oh no, something went wrong"),
  hintCall: text("说“{phrase}”，或者点我一下", "Say “{phrase}”, or give me a click"),
  hintTalk: text("请说吧", "Go ahead"),
  hintInterrupt: text("点我一下就能打断", "Click me to interrupt"),
  hintMuted: text("麦克风已静音，打字我还看得见", "The microphone is muted, but you can still type"),
  wakeIt: text("唤醒", "Wake the pet"),
  interruptIt: text("打断", "Interrupt the pet"),

  conversation: text("对话", "Conversation"),
  forget: text("忘记这段对话", "Forget this conversation"),
  opening: text("想聊点什么？", "What's on your mind?"),
  privacy: text("voice-pet 不保存对话，退出就忘。", "voice-pet saves no conversation, and forgets it on exit."),
  ideaTime: text("现在几点了？", "What time is it?"),
  ideaTimer: text("十分钟后提醒我喝水", "Remind me to stretch in ten minutes"),
  question: text("也可以打字…", "Or type here…"),
  send: text("发送", "Send"),
  mute: text("麦克风静音", "Mute the microphone"),
  interrupted: text("被打断", "Interrupted"),
  unspoken: text("没能说完", "Not spoken in full"),
  announced: text("播报", "Announced"),

  timing: text("上一轮语音：{seconds} 秒后开口", "Last spoken turn: first sound after {seconds} s"),
  silence: text("停顿", "Silence"),
  stt: text("识别", "Hearing"),
  llm: text("思考", "Answer"),
  tts: text("合成", "Voice"),
  confirm: text("确认", "Confirm"),
  playback: text("播放", "Playback"),

  reminders: text("提醒", "Reminders"),
  noReminders: text("还没有提醒。", "No reminders yet."),
  conditions: text("状况", "Conditions"),
  noConditions: text("一切正常。", "All is well."),
  timer: text("计时器", "Timer"),
  alarm: text("闹钟", "Alarm"),
  cancel: text("取消", "Cancel"),
  daily: text("每天", "Every day"),
  left: text("还剩 {time}", "{time} left"),
  scheduled: text("已安排", "Scheduled"),
  due: text("到时间了", "Due"),
  missed: text("已错过", "Missed"),
  pending: text("待播报", "Waiting"),
  in_flight: text("播报中", "Being said"),
  delivered: text("已播报", "Heard"),
  warning: text("警告", "Warning"),
  critical: text("严重", "Critical"),
  emergency: text("紧急", "Emergency"),

  close: text("关闭", "Close"),
  save: text("保存", "Save"),
  reload: text("重新载入", "Reload"),
  working: text("请稍候…", "One moment…"),
  savesTo: text("保存到 {file}，重启后生效。", "Saves to {file}. Changes apply after a restart."),
  unsaved: text("有改动尚未保存。", "There are unsaved changes."),
  saved: text("已保存。", "Saved."),
  restartFor: text(
    "已保存。重启 voice-pet 后生效：{names}。",
    "Saved. Restart voice-pet to apply: {names}.",
  ),
  needsRestart: text("待重启", "Needs a restart"),
  overridden: text(
    "当前由 {by} 决定；在去掉它之前，这里保存的值不起作用。",
    "Overridden by {by}. A value saved here has no effect until that is removed.",
  ),
  keyStored: text("已保存（不会显示）", "Stored, and never shown"),
  keyMissing: text("未设置", "Not set"),
  keyRemove: text("清除已保存的密钥", "Remove the stored key"),
  code: text("代码", "Code"),
  seconds: text("秒", "Seconds"),
  add: text("添加", "Add"),
  remove: text("删除", "Remove"),
  preview: text("试听", "Preview"),
  previewed: text("播放完了。", "Played."),
  test: text("测试连接", "Test the connection"),
  tested: text("连接正常，用时 {ms} 毫秒。", "It answered in {ms} ms."),
};
