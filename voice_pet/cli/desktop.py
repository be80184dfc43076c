"""The `desktop` and `autostart` commands."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from voice_pet.cli.options import PATH, chosen_paths, flag, overrides, shared
from voice_pet.cli.terminal import Terminal
from voice_pet.config.paths import HOME_VARIABLE
from voice_pet.errors import ConfigError, PetError
from voice_pet.locales import Text

_ON = Text("登录时会启动桌面宠物（{place}）。", "The desktop pet starts at login ({place}).")
_OFF = Text("登录时不会启动桌面宠物。", "The desktop pet does not start at login.")
_RAISED = Text(
    "桌面宠物已经在运行，已把它叫到前面。", "The desktop pet already runs. It is now shown."
)

_offline = click.option("--offline", is_flag=True, help="Use built-in skills alone, with no LLM.")


@click.command()
@_offline
@click.option("--home", type=PATH, help=f"The same as setting {HOME_VARIABLE}.")
@shared
def desktop(home: Path | None, *, offline: bool) -> int:
    """Put the pet on the desktop. Starts it if none runs."""
    from voice_pet.desktop.launch import Launch
    from voice_pet.desktop.start import start

    if home:  # a Windows login entry cannot set a variable
        os.environ[HOME_VARIABLE] = str(home.expanduser().absolute())
    terminal = _terminal()
    flags = _flags(offline=offline)
    launch = Launch(
        state_dir=chosen_paths().state_dir,
        locale=terminal.locale or "zh-CN",
        pet_flags=flags,
        login_command=_login_command(flags),
        report=partial(_report, terminal),
        already_running=lambda: terminal.tell({"event": "raised"}, _RAISED),
    )
    return start(launch)


@click.command()
@click.argument("action", type=click.Choice(["on", "off", "status"]))
@_offline
@shared
def autostart(action: str, *, offline: bool) -> int:
    """Start the desktop pet at login, with the flags given here."""
    from voice_pet.app.autostart import login_entry

    terminal, entry = _terminal(), login_entry()
    try:
        if action == "on":
            entry.turn_on(_login_command(_flags(offline=offline)))
        elif action == "off":
            entry.turn_off()
    except PetError as error:
        _report(terminal, error)
        return error.exit_status
    record = {"event": "autostart", "on": entry.is_on(), "place": str(entry.place)}
    terminal.tell(record, _ON.format(place=entry.place) if record["on"] else _OFF)
    return 0


def _report(terminal: Terminal, error: PetError) -> None:
    terminal.fail(error.stage, error.code, error.reason, error.message)


def _terminal() -> Terminal:
    """Only the language is wanted here. The pet itself reports settings that it cannot read."""
    from voice_pet.config.load import load_settings

    terminal = Terminal(as_json=flag("json"))
    with suppress(ConfigError):
        terminal.locale = load_settings(chosen_paths(), overrides()).locale
    return terminal


def _flags(*, offline: bool) -> list[str]:
    """This command's flags again, in a form that means the same in any working directory."""
    given = click.get_current_context().meta
    flags = ["--offline"] if offline else []
    for name in ("config", "env_file", "models_dir"):
        if name in given:
            flags += [f"--{name.replace('_', '-')}", str(given[name].expanduser().absolute())]
    for key, value in given.get("set", {}).items():
        flags += ["--set", f"{key}={value}"]
    return flags


def _login_command(flags: list[str]) -> list[str]:
    from voice_pet.app.autostart import own_command

    if home := os.environ.get(HOME_VARIABLE):
        flags = ["--home", str(Path(home).expanduser().absolute()), *flags]
    return own_command("desktop", *flags)
