"""The flags that every command takes, and the session that they describe."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from voice_pet.config.paths import Paths, find_paths

if TYPE_CHECKING:
    from voice_pet.cli.session import Session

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


def flag(name: str) -> bool:
    return name in click.get_current_context().meta


def chosen_paths(*, creates_files: bool = False) -> Paths:
    context = click.get_current_context()
    for name in ("env_file", "config"):
        if name in context.meta and not creates_files:
            _EXISTING.convert(context.meta[name], None, context)
    return find_paths(context.meta.get("env_file"), context.meta.get("config"))


def overrides() -> dict[str, str]:
    flags = click.get_current_context().meta
    folder = {"models_dir": str(flags["models_dir"])} if "models_dir" in flags else {}
    return {**flags.get("set", {}), **folder}


def open_session(*, creates_files: bool = False) -> "Session":
    # These bring in trio and the settings, which the commands that only call a pet do without.
    from voice_pet.cli.session import Session
    from voice_pet.cli.views import View

    view = View(flag("json"), show_text=flag("show_text"), timings=flag("timings"))
    return Session(chosen_paths(creates_files=creates_files), overrides(), view)
