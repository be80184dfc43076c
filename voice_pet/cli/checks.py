"""The jobs of `model-check` and `device-check`."""

import math
import sys

import attrs
import click

from voice_pet.audio.check import check_devices
from voice_pet.cli.session import Session
from voice_pet.events import Failure
from voice_pet.locales import Text
from voice_pet.speech.check import check_all

_METER_WIDTH = 30
_METER_DB = 70

_FOLDER = Text("模型文件夹：{folder}", "Models folder: {folder}")
_WORKS = Text(
    "{role:<5}{name}（{provider}，{seconds:.1f} 秒）：{detail}",
    "{role:<5}{name} ({provider}, {seconds:.1f} s): {detail}",
)
_UNUSED = Text("{role:<5}{detail}", "{role:<5}{detail}")
_SPEAK = Text("请对着麦克风说几句话…", "Say a few words into the microphone...")
_DEVICES = Text(
    "麦克风：\n{inputs}\n扬声器：\n{outputs}\n输入电平：{level:.0f} dBFS（* 为所用设备）",
    "Microphones:\n{inputs}\nSpeakers:\n{outputs}\nInput level: {level:.0f} dBFS (* is in use)",
)


async def model_check(session: Session) -> int:
    settings = session.settings()
    folder = settings.models_dir
    await session.tell({"event": "models", "folder": folder}, _FOLDER.format(folder=folder))
    status = 0
    for report in await check_all(settings):
        if report.error:
            session.bus.emit(Failure.of(report.error))
            status = status or report.error.exit_status
            continue
        fields = attrs.asdict(report, recurse=False, filter=lambda field, _: field.name != "error")
        record = {"event": "model", **fields, "detail": report.detail(settings.locale)}
        await session.tell(record, (_WORKS if report.name else _UNUSED).format(**fields))
    return status


async def device_check(session: Session) -> None:
    settings = session.settings()
    metered = sys.stdout.isatty() and not session.view.as_json
    if metered:
        await session.tell(None, _SPEAK)
    try:
        report = await check_devices(settings.audio, _show_level if metered else None)
    finally:
        if metered:
            click.echo(f"\r{'':{_METER_WIDTH + 2}}\r", nl=False)
    inputs, outputs = _listed(report.inputs, report.input), _listed(report.outputs, report.output)
    record = {"event": "devices", **attrs.asdict(report), "level_db": round(report.level_db, 1)}
    text = _DEVICES.format(inputs=inputs, outputs=outputs, level=report.level_db)
    await session.tell(record, text)


def _show_level(level: float) -> None:
    share = max(0.0, 1 + 20 * math.log10(level or 1e-9) / _METER_DB)
    click.echo(f"\r[{'#' * round(min(share, 1) * _METER_WIDTH):{_METER_WIDTH}}]", nl=False)


def _listed(names: tuple[str, ...], chosen: str) -> str:
    return "\n".join(f"  {'*' if name == chosen else ' '} {name}" for name in names)
