"""Every setting and its default. `conf/agent.example.toml` explains each one."""

from collections.abc import Mapping
from typing import Any, Literal

from attrs import Factory, field, frozen

from voice_pet.locales import Locale


def _number(default: float, low: float, high: float) -> Any:
    return field(default=default, metadata={"range": (low, high)})


def _path() -> Any:
    return field(default="", metadata={"path": True})


def _model_name() -> Any:
    return field(default="auto", converter=str.lower)


def _secret() -> Any:
    return field(default="", repr=False)


@frozen
class PetSettings:
    name: str = "小杰"
    character: str = ""


@frozen
class WakeSettings:
    phrases: tuple[str, ...] = ("小杰小杰",)
    model: str = _model_name()  # a catalogue name, or "none" to match transcripts
    score: float = _number(2.5, 0, 10)
    threshold: float = _number(0.1, 0, 1)
    wait_seconds: float = _number(6.0, 1, 60)
    check_tones: bool = True


@frozen
class ListenSettings:
    barge_in: Literal["speech", "wake", "off"] = "speech"
    echo_cancel: bool = True
    end_silence_ms: int = _number(600, 100, 5000)
    unfinished_silence_ms: int = _number(1500, 100, 10_000)
    follow_up_seconds: float = _number(0.0, 0, 60)
    speculate: bool = True
    listen_after_question: bool = False
    thinking_cue_seconds: float = _number(4.0, 0, 60)
    quick_silence_ms: int = _number(250, 100, 5000)


@frozen
class AudioSettings:
    input_device: str = ""
    output_device: str = ""
    volume: int = _number(100, 10, 100)
    lead_in_ms: int = _number(500, 0, 3000)
    release_seconds: float = _number(300.0, 1, 86_400)
    alarm_volume: int = _number(100, 10, 100)


@frozen
class SttServiceSettings:
    base_url: str = ""
    api_key: str = _secret()
    model: str = ""


@frozen
class SttSettings:
    model: str = _model_name()
    threads: int = _number(2, 1, 32)
    service: SttServiceSettings = Factory(SttServiceSettings)


@frozen
class TtsServiceSettings:
    base_url: str = ""
    api_key: str = _secret()
    model: str = ""
    voice: str = ""


@frozen
class TtsSettings:
    provider: Literal["auto", "sherpa", "system", "none"] = "auto"
    model: str = _model_name()
    voice: str = ""  # a neural model's speaker, or a system voice's name
    speed: float = _number(1.0, 0.5, 2)
    threads: int = _number(2, 1, 32)
    fallback_dir: str = _path()
    service: TtsServiceSettings = Factory(TtsServiceSettings)


@frozen
class LlmSettings:
    service: str = ""  # a preset's name; otherwise recognised from base_url
    base_url: str = ""
    api_key: str = _secret()
    model: str = ""
    stream: bool = True
    system_prompt: str = ""
    first_token_seconds: float = _number(10.0, 0.1, 600)
    stall_seconds: float = _number(10.0, 0.1, 600)
    total_seconds: float = _number(60.0, 0.1, 3600)
    retries: int = _number(1, 0, 5)


@frozen
class HistorySettings:
    max_messages: int = _number(24, 1, 1000)
    max_chars: int = _number(8000, 1, 1_000_000)


@frozen
class ToolSettings:
    enabled: bool = True
    max_rounds: int = _number(4, 1, 20)
    timeout_seconds: float = _number(20.0, 0.1, 600)
    max_result_chars: int = _number(4000, 100, 100_000)
    progress_after_seconds: float = _number(1.5, 0, 60)


@frozen
class McpServerSettings:
    command: str = _path()
    args: tuple[str, ...] = ()
    env: Mapping[str, str] = field(factory=dict, repr=False)
    url: str = ""
    token_env: str = ""  # the environment or .env variable that holds an HTTP server's bearer token
    tools: tuple[str, ...] = ()  # the allow-list
    trusted: tuple[str, ...] = ()
    type: str = ""
    headers: Mapping[str, str] = field(factory=dict, repr=False)
    cwd: str = _path()


@frozen
class McpSettings:
    servers: Mapping[str, McpServerSettings] = Factory(dict)


@frozen
class ReminderSettings:
    persist: bool = True
    ring_minutes: float = _number(10.0, 0.1, 120)
    snooze_minutes: float = _number(5.0, 0.1, 120)


@frozen
class WeatherSettings:
    city: str = ""
    forecast_url: str = "https://api.open-meteo.com/v1/forecast"
    geocoding_url: str = "https://geocoding-api.open-meteo.com/v1/search"


@frozen
class RealtimeSettings:
    url: str = "wss://api.openai.com/v1/realtime"
    api_key: str = _secret()
    model: str = "gpt-realtime"
    dialect: Literal["auto", "openai", "qwen"] = "auto"
    voice: str = ""
    idle_seconds: float = _number(60.0, 1, 3600)


@frozen
class WebSettings:
    enabled: bool = True
    port: int = _number(8765, 0, 65_535)


@frozen
class TailSettings:
    enabled: bool = True
    max_items: int = _number(1, 0, 1)
    max_text_chars: int = _number(40, 1, 500)


@frozen
class ExpirationSettings:
    default_ttl_seconds: float = _number(0.0, 0, 31_536_000)
    code_ttl_seconds: Mapping[str, float] = Factory(lambda: {"storage": 900.0})


@frozen
class StorageSettings:
    enabled: bool = True
    path: str = _path()  # empty: the home folder's disk
    warning_free_mb: int = _number(5000, 0, 100_000_000)
    critical_free_mb: int = _number(2000, 0, 100_000_000)
    emergency_free_mb: int = _number(500, 0, 100_000_000)


@frozen
class BatterySettings:
    enabled: bool = True
    warning_percent: int = _number(20, 0, 100)
    critical_percent: int = _number(10, 0, 100)
    emergency_percent: int = _number(5, 0, 100)


@frozen
class NotificationSettings:
    enabled: bool = True
    max_pending: int = _number(8, 1, 1000)
    announce_when_idle: bool = True
    response_tail: TailSettings = Factory(TailSettings)
    expiration: ExpirationSettings = Factory(ExpirationSettings)
    storage: StorageSettings = Factory(StorageSettings)
    battery: BatterySettings = Factory(BatterySettings)
    # code -> severity -> locale -> text
    policies: Mapping[str, Mapping[str, Mapping[str, str]]] = Factory(dict)
    quiet_hours: str = ""
    private_codes: tuple[str, ...] = ()


@frozen
class Settings:
    locale: Locale = "zh-CN"
    input_mode: Literal["stt", "realtime"] = "stt"
    models_dir: str = _path()  # `load_settings` fills in the default folder
    wake: WakeSettings = Factory(WakeSettings)
    listen: ListenSettings = Factory(ListenSettings)
    audio: AudioSettings = Factory(AudioSettings)
    stt: SttSettings = Factory(SttSettings)
    tts: TtsSettings = Factory(TtsSettings)
    llm: LlmSettings = Factory(LlmSettings)
    history: HistorySettings = Factory(HistorySettings)
    tools: ToolSettings = Factory(ToolSettings)
    mcp: McpSettings = Factory(McpSettings)
    reminders: ReminderSettings = Factory(ReminderSettings)
    realtime: RealtimeSettings = Factory(RealtimeSettings)
    web: WebSettings = Factory(WebSettings)
    voice_notifications: NotificationSettings = Factory(NotificationSettings)
    pet: PetSettings = Factory(PetSettings)
    weather: WeatherSettings = Factory(WeatherSettings)
