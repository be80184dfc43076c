"""Which models to install for the settings, and what to take when the best cannot be had."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import trio
from attrs import frozen
from filelock import FileLock, Timeout

from voice_pet.config.settings import Settings
from voice_pet.errors import InputError, ModelError
from voice_pet.locales import Text
from voice_pet.models.catalogue import CATALOGUE, Model, Role, choices, find, is_installed
from voice_pet.models.hubs import open_hubs
from voice_pet.models.install import Installer, Progress, Prove, is_intact

PATIENCE_SECONDS = 8.0
LAST_CHOICE_PATIENCE_SECONDS = 90.0  # nothing else is left to try

_READY = Text("{name}：已是最新。", "{name}: up to date.")
_INSTALLED = Text("{name}：已安装。", "{name}: installed.")
_WITHOUT: dict[Role, Text] = {
    "wake": Text(
        "没有唤醒模型，将按拼音匹配识别结果：较慢，也不够准确。",
        "Without a wake model, transcripts are matched by sound: this is slower and less exact.",
    ),
    "tts": Text("没有神经语音，将使用系统语音。", "Without a neural voice, the system's is used."),
}
_REMEDIES = Text(
    "网络受限时：在 .env 或环境变量里设置镜像（HF_ENDPOINT=https://hf-mirror.com、GITHUB_ENDPOINT）"
    "或代理（HTTPS_PROXY），"
    "或在别处下载后用 voice-pet setup --from 文件夹 安装。以后再运行 voice-pet setup 即可升级。",
    "On a restricted network: in .env or the environment, set a mirror "
    "(HF_ENDPOINT=https://hf-mirror.com, GITHUB_ENDPOINT) or a proxy (HTTPS_PROXY), "
    "or download elsewhere and run voice-pet setup --from FOLDER. "
    "A later voice-pet setup upgrades.",
)
_NEEDED = Text("缺少必需的模型 {name}。{remedies}", "{name} is needed and missing. {remedies}")
_EMPTY_FOLDER = Text(
    "{folder} 里没有以模型命名的子文件夹（{names}）。",
    "{folder} has no folder named after a model ({names}).",
)
_BUSY = Text(
    "另一个 voice-pet setup 正在写入 {folder}。请等它结束。",
    "Another voice-pet setup is writing to {folder}. Wait for it to end.",
)
_DISK = Text(
    "无法读写 {path}（{cause}）。请检查权限和磁盘空间，或用 --models-dir 另选文件夹。",
    "Cannot use {path} ({cause}). Check permissions and free space, or choose a --models-dir.",
)


def _wanted(settings: Settings) -> dict[Role, str]:
    """The setting for each role that needs a model. Realtime needs STT only to wake."""
    wanted: dict[Role, str] = {"vad": "auto"}
    if settings.wake.model != "none":
        wanted["wake"] = settings.wake.model
    local = settings.input_mode == "stt"
    if local or not _have("wake", wanted.get("wake"), settings):
        wanted["stt"] = settings.stt.model
    if local and settings.tts.provider in ("auto", "sherpa"):
        wanted["tts"] = settings.tts.model
    return wanted


def _have(role: Role, setting: str | None, settings: Settings) -> bool:
    models = choices(role, setting) if setting else []
    return any(is_installed(model, settings.models_dir) for model in models)


def _is_required(role: Role, setting: str, settings: Settings) -> bool:
    insisted = setting != "auto" or (role == "tts" and settings.tts.provider == "sherpa")
    return insisted or role not in _WITHOUT


def missing_required(settings: Settings) -> bool:
    return any(
        _is_required(role, setting, settings) and not _have(role, setting, settings)
        for role, setting in _wanted(settings).items()
    )


@frozen
class Provider:
    settings: Settings
    installer: Installer
    tell: Callable[[Text], Awaitable[None]]

    async def best_for_settings(self) -> None:
        settings, got_all = self.settings, True
        for role in _wanted(settings):
            if setting := _wanted(settings).get(role):  # a new wake model may spare the STT
                got_all &= await self._best(role, setting, _is_required(role, setting, settings))
        if not got_all:
            await self.tell(_REMEDIES)

    async def named(self, names: Sequence[str]) -> None:
        for model in [find(name) for name in names]:
            await self._best(model.role, model.name, required=True)

    async def from_folder(self, folder: Path, names: Sequence[str]) -> None:
        held = [model for model in CATALOGUE.values() if (folder / model.name).is_dir()]
        if not (models := [find(name) for name in names] or held):
            message = _EMPTY_FOLDER.format(folder=folder, names=", ".join(CATALOGUE))
            raise InputError("no_models", message)
        failures = []
        for model in models:
            try:
                if not await self._is_current(model):
                    await self.installer.copy(model, folder / model.name)
                    await self.tell(_INSTALLED.format(name=model.name))
            except ModelError as error:  # one bad folder should not hold up the others
                failures.append(error)
        for failure in failures[:-1]:
            await self.tell(failure.message)
        if failures:
            raise failures[-1]

    async def _best(self, role: Role, setting: str, required: bool) -> bool:
        """Whether the first choice was had."""
        settings = self.settings
        models = [m for m in choices(role, setting) if m.automatic or setting != "auto"]
        for model in models:
            if await self._is_current(model):
                return model is models[0]
            last = required and model is models[-1]
            try:
                patience = LAST_CHOICE_PATIENCE_SECONDS if last else PATIENCE_SECONDS
                await self.installer.download(model, patience)
            except ModelError as error:
                if error.reason == "missing_library":
                    raise
                await self.tell(error.message)
            else:
                await self.tell(_INSTALLED.format(name=model.name))
                return model is models[0]
        if not _have(role, setting, settings):
            if required:
                message = _NEEDED.format(name=models[0].name, remedies=_REMEDIES)
                raise ModelError("no_source", message)
            await self.tell(_WITHOUT[role])
        return False

    async def _is_current(self, model: Model) -> bool:
        folder = Path(self.settings.models_dir, model.name)
        if intact := await trio.to_thread.run_sync(is_intact, model, folder):
            await self.tell(_READY.format(name=model.name))
        return intact


@asynccontextmanager
async def open_provider(
    settings: Settings, tell: Callable[[Text], Awaitable[None]], progress: Progress, prove: Prove
) -> AsyncIterator[Provider]:
    root = Path(settings.models_dir)
    try:
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / ".lock", timeout=0):
            async with open_hubs() as hubs:
                yield Provider(settings, Installer(root, hubs, progress, prove), tell)
    except Timeout:
        raise ModelError("busy", _BUSY.format(folder=root)) from None
    except OSError as error:
        message = _DISK.format(path=error.filename or root, cause=error.strerror)
        raise ModelError("disk", message) from None
