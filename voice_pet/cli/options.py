"""The flags that every command takes, and the session that they describe."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from voice_pet.cli.session import Session
from voice_pet.cli.views import View
from voice_pet.config.paths import find_paths

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)
_EXISTING = click.Path(exists=True, dir_okay=False, path_type=Path)


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    if value:
        context.meta[str(option.name)] = value


def name_value_pairs(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    if not all("=" in pair for pair in given):
        raise click.BadParameter("write it as NAME=VALUE")
    return dict(pair.split("=", 1) for pair in given)


def _remember_settings(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> None:
    pairs = name_value_pairs(context, option, given)
    if any(key.endswith("api_key") for key in pairs):
        raise click.BadParameter("other users can see a command's arguments; put keys in .env")
    context.meta.setdefault("set", {}).update(pairs)


def shared(command: Command) -> Command:
    """The flags that may stand before or after any command's name."""
    option = partial(click.option, expose_value=False, callback=_remember)
    for add in (
        option("--set", multiple=True, metavar="KEY=VALUE", callback=_remember_settings,
               help="Override one setting, such as locale=en-US."),
        option("--models-dir", type=PATH, help="The folder of speech models."),
        option("--config", type=PATH, help="Use this agent.toml."),
        option("--env-file", type=PATH, help="Use this .env."),
        option("--timings", is_flag=True, help="Show where each answer's delay went."),
        option("--show-text", is_flag=True, help="Show what was said, even in a pipe."),
        option("--json", is_flag=True, help="Print one JSON object a line."),
    ):  # fmt: skip
        command = add(command)
    return command


def open_session(*, creates_files: bool = False) -> Session:
    context = click.get_current_context()
    flags = context.meta
    for name in ("env_file", "config"):
        if name in flags and not creates_files:
            _EXISTING.convert(flags[name], None, context)
    overrides = dict(flags.get("set", {}))
    if "models_dir" in flags:
        overrides["models_dir"] = str(flags["models_dir"])
    view = View("json" in flags, "show_text" in flags, "timings" in flags)
    return Session(find_paths(flags.get("env_file"), flags.get("config")), overrides, view)
