// What the settings dialog offers. A row is a field, a heading or a trial button.

import { text } from "./words.js";

const field = (kind, key, label, more = {}) => ({ kind, key, label, ...more });
const notifying = (kind, key, label, more) => field(kind, `voice_notifications.${key}`, label, more);
const heading = (zh, en) => ({ heading: text(zh, en) });
const help = (zh, en) => ({ help: text(zh, en) });
const options = (...pairs) => ({ options: pairs });
const systemDefault = options(["", text("系统默认", "System default")]);

const general = [
  field("choice", "locale", text("语言", "Language"), {
    ...options(["zh-CN", "简体中文"], ["en-US", "English"]),
    ...help("用于页面、识别和语音", "For this page, recognition and the voice"),
  }),
  field("list", "wake.phrases", text("唤醒词", "Wake phrases"),
    help("多个用逗号分开；四个音节以上最好", "Separate with commas; four syllables or more work best")),
  field("choice", "listen.barge_in", text("怎样打断", "Interrupt with"), options(
    ["speech", text("直接开口", "Any speech")],
    ["wake", text("只用唤醒词", "The wake phrase only")],
    ["off", text("不能用语音打断", "No speech at all")],
  )),
  field("number", "listen.follow_up_seconds", text("追问时间（秒）", "Follow-up time (s)"),
    help("回答后不用唤醒词也能接着问；0 为关闭", "Ask again without the wake phrase; 0 is off")),
  field("choice", "audio.input_device", text("麦克风", "Microphone"), systemDefault),
  field("choice", "audio.output_device", text("扬声器", "Speaker"), systemDefault),
  field("number", "audio.volume", text("音量", "Volume"), help("10 到 100", "10 to 100")),
];

const voice = [
  field("choice", "tts.provider", text("语音引擎", "Engine"), options(
    ["auto", text("自动选择", "Best installed")],
    ["sherpa", text("本地神经网络语音", "Local neural voice")],
    ["system", text("系统语音", "System voice")],
    ["none", text("不使用", "None")],
  )),
  field("choice", "tts.voice", text("音色", "Voice"), options(["", text("默认", "Default")])),
  field("number", "tts.speed", text("语速", "Speed"), help("0.5 到 2", "0.5 to 2")),
  { trial: "preview", done: "previewed", about: /^(tts\.|locale)/ },
];

const service = [
  field("choice", "llm.service", text("服务", "Service"),
    options(["", text("由地址决定", "Whichever is at the base URL")])),
  field("text", "llm.base_url", text("地址", "Base URL"),
    help("任何兼容 OpenAI 的服务", "Any OpenAI-compatible service")),
  field("text", "llm.model", text("模型", "Model")),
  field("secret", "llm.api_key", text("密钥", "API key"),
    help("存入 .env；更换服务后需重新输入", "Kept in .env; enter it again for a new service")),
  field("flag", "llm.stream", text("边生成边说", "Speak while it writes")),
  { trial: "test", done: "tested", about: /^llm\./ },
];

const notifications = [
  notifying("flag", "enabled", text("语音通知", "Voice notifications"),
    help("关闭后，提醒、故障播报和备用提示音也会关闭", "Off also ends reminders, failure messages and the fallback clip")),
  notifying("flag", "announce_when_idle", text("空闲时主动播报", "Announce when idle")),
  notifying("number", "max_pending", text("最多等待条数", "Most notifications waiting")),
  heading("附在回答之后", "After a reply"),
  notifying("flag", "response_tail.enabled", text("在回答后附带提醒", "Append a reminder to replies")),
  notifying("number", "response_tail.max_items", text("每次附带条数", "Reminders per reply"), help("0 或 1", "0 or 1")),
  notifying("number", "response_tail.max_text_chars", text("附带的最多字数", "Longest appended text"),
    help("更长的会单独播报", "In characters; a longer one is announced alone")),
  heading("过期", "Expiry"),
  notifying("number", "expiration.default_ttl_seconds", text("默认有效期（秒）", "Default lifetime (s)"),
    help("来源这么久没有消息就忘掉；0 为永不过期", "Forget a condition whose source went quiet; 0 is never")),
  notifying("table", "expiration.code_ttl_seconds", text("各代码的有效期（秒）", "Lifetime by code (s)")),
];

const monitors = [
  heading("磁盘", "Disk"),
  notifying("flag", "storage.enabled", text("磁盘空间不足时提醒", "Warn of low disk space")),
  notifying("text", "storage.path", text("要检查的文件夹", "Folder to watch"),
    help("留空则是主目录所在的磁盘", "Empty: the disk of your home folder")),
  notifying("number", "storage.warning_free_mb", text("警告：剩余空间（MB）", "Warning at (MB free)")),
  notifying("number", "storage.critical_free_mb", text("严重：剩余空间（MB）", "Critical at (MB free)")),
  notifying("number", "storage.emergency_free_mb", text("紧急：剩余空间（MB）", "Emergency at (MB free)")),
  heading("电池", "Battery"),
  notifying("flag", "battery.enabled", text("电量低时提醒", "Warn of a low battery")),
  notifying("number", "battery.warning_percent", text("警告：电量（%）", "Warning at (%)")),
  notifying("number", "battery.critical_percent", text("严重：电量（%）", "Critical at (%)")),
  notifying("number", "battery.emergency_percent", text("紧急：电量（%）", "Emergency at (%)")),
];

export const SECTIONS = [
  { title: text("常规", "General"), rows: general },
  { title: text("声音", "Voice"), rows: voice },
  { title: text("大模型", "LLM service"), rows: service },
  { title: text("语音通知", "Notifications"), rows: notifications },
  { title: text("磁盘与电池", "Disk and battery"), rows: monitors },
];
