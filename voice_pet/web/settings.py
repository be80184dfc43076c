"""The settings that the page may show, try and save."""

from collections.abc import Mapping
from contextlib import suppress

import attrs
import trio

from voice_pet.app.pet import Pet
from voice_pet.audio.devices import list_devices
from voice_pet.chat.services import SERVICES, resolve_service, try_service
from voice_pet.config.edit import (
    draft_settings,
    outranking_variables,
    save_settings,
    settings_revision,
)
from voice_pet.config.load import load_settings, variable_name
from voice_pet.config.paths import Paths
from voice_pet.config.settings import DESTINATIONS, Settings, value_of
from voice_pet.errors import ConfigError, InputError, ModelError
from voice_pet.locales import Text
from voice_pet.speech.selection import Starter, list_voices
from voice_pet.speech.voicing import UNKNOWN_VOICE
from voice_pet.tasks import background_tasks
from voice_pet.web.wire import Body, field

# An allow-list: nothing here can name a program to run.
EDITABLE = (
    "locale",
    "wake.phrases",
    "listen.barge_in",
    "listen.follow_up_seconds",
    "audio.input_device",
    "audio.output_device",
    "audio.volume",
    "tts.provider",
    "tts.voice",
    "tts.speed",
    "llm.service",
    "llm.base_url",
    "llm.model",
    "llm.api_key",
    "llm.stream",
    "voice_notifications.enabled",
    "voice_notifications.max_pending",
    "voice_notifications.announce_when_idle",
    "voice_notifications.response_tail.enabled",
    "voice_notifications.response_tail.max_items",
    "voice_notifications.response_tail.max_text_chars",
    "voice_notifications.expiration.default_ttl_seconds",
    "voice_notifications.expiration.code_ttl_seconds",
    "voice_notifications.storage.enabled",
    "voice_notifications.storage.path",
    "voice_notifications.storage.warning_free_mb",
    "voice_notifications.storage.critical_free_mb",
    "voice_notifications.storage.emergency_free_mb",
    "voice_notifications.battery.enabled",
    "voice_notifications.battery.warning_percent",
    "voice_notifications.battery.critical_percent",
    "voice_notifications.battery.emergency_percent",
)

_NOT_EDITABLE = Text(
    "这项设置不能在页面上修改。请编辑 agent.toml。",
    "That setting can't be changed on the page. Edit agent.toml.",
)
_NO_SOUND = Text(
    "语音通知关闭时，tts.provider 不能是“不使用”：那样就没有任何办法出声了。",
    "With voice notifications off, tts.provider can't be none: nothing could ever be heard.",
)
_BUSY = Text("上一次试听还没结束。", "The last preview has not ended yet.")


class SettingsDesk:
    def __init__(self, pet: Pet, running: Settings, paths: Paths) -> None:
        self._pet, self._running, self._paths = pet, running, paths
        self._previewing = False
        try:
            self._at_start = load_settings(paths)
        except ConfigError:  # an embedding program may run without the user's files
            self._at_start = running

    def describe(self) -> Body:
        revision = settings_revision(self._paths)  # first, so that it is never the newer one
        saved = load_settings(self._paths)
        values = {key: value_of(saved, key) for key in EDITABLE}
        return {
            "revision": revision,
            "file": str(self._paths.config_file),
            "values": {key: bool(v) if key in DESTINATIONS else v for key, v in values.items()},
            "restart": _differences(saved, self._at_start),
            "overridden": self._overridden(),
            "services": [
                {"name": s.name, "title": s.title, "base_url": s.base_url, "model": s.model}
                for s in SERVICES.values()
            ],
        }

    async def choices(self, body: Body) -> Body:
        """The devices, and the voices under the given changes."""
        voices = await list_voices(self._draft(body))
        devices = await trio.to_thread.run_sync(list_devices, abandon_on_cancel=True)
        return {
            "tts.voice": voices,
            "audio.input_device": devices.inputs,
            "audio.output_device": devices.outputs,
        }

    async def preview(self, body: Body) -> None:
        if self._previewing:  # each loads a voice of its own
            raise InputError("busy", _BUSY)
        self._previewing = True
        try:
            await self._pet.preview(self._draft(body))
        finally:
            self._previewing = False

    async def test(self, body: Body) -> Body:
        began = trio.current_time()
        await try_service(self._draft(body).llm)
        return {"ms": round((trio.current_time() - began) * 1000)}

    async def save(self, body: Body) -> Body:
        revision, changes = field(body, "revision", str), _changes(body)
        await _check(self._draft(body), changes)
        save_settings(self._paths, changes, expected_revision=revision)
        return self.describe()

    def _draft(self, body: Body) -> Settings:
        """Refuses to pair a stored key with a changed service, for a test as for a save."""
        draft = draft_settings(self._paths, _changes(body))
        return attrs.evolve(draft, models_dir=self._running.models_dir)

    def _overridden(self) -> dict[str, str]:
        """For each setting that the files don't decide, the variable or flag that does."""
        found = dict.fromkeys(_differences(self._running, self._at_start), "--set")
        names = outranking_variables(self._paths)
        for key in EDITABLE:
            own = variable_name(key)
            if those := [name for name in names if name == own or name.startswith(own + "_")]:
                found.setdefault(key, ", ".join(those))
        return found


def _changes(body: Body) -> Body:
    changes = field(body, "changes", dict)
    if not changes.keys() <= set(EDITABLE):
        raise InputError("not_editable", _NOT_EDITABLE)
    return changes


def _differences(one: Settings, other: Settings) -> list[str]:
    return [key for key in EDITABLE if value_of(one, key) != value_of(other, key)]


async def _check(draft: Settings, changes: Mapping[str, object]) -> None:
    """Refuse what would stop the next start, for then there would be no page to mend it on."""
    sections = {key.partition(".")[0] for key in changes}
    silent = draft.tts.provider == "none" and not draft.voice_notifications.enabled
    if silent and draft.input_mode == "stt":
        raise ConfigError("no_sound", _NO_SOUND)
    if "llm" in sections:
        try:
            resolve_service(draft.llm)
        except ConfigError as error:
            if error.reason not in ("missing_base_url", "missing_key"):  # removed on purpose
                raise
    if changes.keys() & {"tts.provider", "tts.voice"} and draft.tts.voice:
        voices = await list_voices(draft)
        if voices and draft.tts.voice.lower() not in map(str.lower, voices):
            message = UNKNOWN_VOICE.format(name=draft.tts.voice, names=", ".join(voices))
            raise ConfigError("unknown_voice", message)
    if "wake" in sections:
        with suppress(ModelError):  # without a wake model, any phrase will do
            async with background_tasks() as nursery:
                await Starter(draft, nursery).start("wake")
