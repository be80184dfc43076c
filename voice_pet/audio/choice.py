"""Which devices there are, which one a name means, and the formats to try on it."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from attrs import frozen

from voice_pet.errors import DeviceError
from voice_pet.locales import Text
from voice_pet.sound import LISTEN_RATE

Kind = Literal["input", "output"]

NOUNS: Mapping[Kind, Text] = {
    "input": Text("麦克风", "microphone"),
    "output": Text("扬声器", "speaker"),
}
_NONE = Text(
    "没有找到{noun}。请接上一个，再运行 voice-pet device-check。",
    "No {noun} was found. Connect one, then run voice-pet device-check.",
)
_UNKNOWN = Text(
    "没有名为“{name}”的{noun}。请把 audio.{kind}_device 留空，或改成其中之一：{names}。",
    'No {noun} is named "{name}". Leave audio.{kind}_device empty, or set it to one of: {names}.',
)
_AMBIGUOUS = Text(
    "“{name}”对应不止一个{noun}。请把 audio.{kind}_device 改成其中之一：{names}。",
    '"{name}" fits more than one {noun}. Set audio.{kind}_device to one of: {names}.',
)
_MME_NAME_LENGTH = 31  # Windows' default audio API cuts names here


@frozen
class Device:
    kind: Kind
    name: str
    index: int  # valid until the next scan
    channels: int
    rate: int
    latency: float  # the least that the driver recommends
    default: bool

    @property
    def formats(self) -> list[tuple[int, int]]:
        """(rate, channels), best first."""
        wanted = [LISTEN_RATE] if self.kind == "input" else []
        counts = [1, 2] if self.kind == "input" else [2, 1]
        return [
            (rate, channels)
            for rate in dict.fromkeys([*wanted, self.rate, 48_000, 44_100])
            for channels in dict.fromkeys([*counts, self.channels])
            if channels <= self.channels
        ]


@frozen
class DeviceList:
    devices: tuple[Device, ...] = ()
    api: str = ""

    @classmethod
    def of(cls, table: Iterable[Mapping[str, Any]], api: Mapping[str, Any]) -> "DeviceList":
        """From sounddevice's tables. Windows lists each device under four APIs: keep to one."""
        devices = tuple(
            Device(
                kind,
                row["name"].strip(),
                index,
                row[f"max_{kind}_channels"],
                round(row["default_samplerate"]),
                row[f"default_low_{kind}_latency"],
                index == api[f"default_{kind}_device"],
            )
            for index, row in enumerate(table)
            for kind in NOUNS
            if index in api["devices"] and row[f"max_{kind}_channels"] > 0
        )
        return cls(devices, api["name"])

    @property
    def inputs(self) -> tuple[str, ...]:
        return self._names("input")

    @property
    def outputs(self) -> tuple[str, ...]:
        return self._names("output")

    def default_name(self, kind: Kind) -> str:
        return next((d.name for d in self.devices if d.kind == kind and d.default), "")

    def choose(self, kind: Kind, name: str) -> Device:
        """By a whole name or a part of one, in any letter case; the default if `name` is empty."""
        devices = [device for device in self.devices if device.kind == kind]
        if not devices:
            raise DeviceError(f"no_{kind}", _NONE.format(noun=NOUNS[kind]))
        wanted = name.strip().casefold()
        if not wanted:
            return max(devices, key=lambda device: device.default)
        whole = {wanted, wanted[:_MME_NAME_LENGTH].strip()} if self.api == "MME" else {wanted}
        found = [device for device in devices if device.name.casefold() in whole]
        found = found or [device for device in devices if wanted in device.name.casefold()]
        if len({device.name for device in found}) == 1:
            return found[0]
        names = ", ".join(f'"{device.name}"' for device in found or devices)
        reason, text = ("ambiguous", _AMBIGUOUS) if found else ("unknown", _UNKNOWN)
        message = text.format(noun=NOUNS[kind], kind=kind, name=name, names=names)
        raise DeviceError(f"{reason}_{kind}", message)

    def _names(self, kind: Kind) -> tuple[str, ...]:
        return tuple(dict.fromkeys(device.name for device in self.devices if device.kind == kind))
