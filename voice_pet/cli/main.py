"""The command line: flags in, exit status out. Each command imports only what it needs."""

import io
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from voice_pet.cli.session import INTERRUPTED, Session
from voice_pet.cli.views import View
from voice_pet.config.paths import find_paths
from voice_pet.errors import ConfigError
from voice_pet.events import Failure
from voice_pet.locales import Text

Command = TypeVar("Command", bound=Callable[..., Any])

_PATH = click.Path(path_type=Path)
_EXISTING = click.Path(exists=True, dir_okay=False, path_type=Path)


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    if value:
        context.meta[str(option.name)] = value


def _pairs(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    if not all("=" in pair for pair in given):
        raise click.BadParameter("write it as NAME=VALUE")
    return dict(pair.split("=", 1) for pair in given)


def _remember_settings(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> None:
    pairs = _pairs(context, option, given)
    if any(key.endswith("api_key") for key in pairs):
        raise click.BadParameter("other users can see a command's arguments; put keys in .env")
    context.meta.setdefault("set", {}).update(pairs)


def _shared(command: Command) -> Command:
    """The flags that may stand before or after any command's name."""
    option = partial(click.option, expose_value=False, callback=_remember)
    for add in (
        option("--set", multiple=True, metavar="KEY=VALUE", callback=_remember_settings,
               help="Override one setting, such as locale=en-US."),
        option("--models-dir", type=_PATH, help="The folder of speech models."),
        option("--config", type=_PATH, help="Use this agent.toml."),
        option("--env-file", type=_PATH, help="Use this .env."),
        option("--timings", is_flag=True, help="Show where each answer's delay went."),
        option("--show-text", is_flag=True, help="Show what was said, even in a pipe."),
        option("--json", is_flag=True, help="Print one JSON object a line."),
    ):  # fmt: skip
        command = add(command)
    return command


def _session(*, creates_files: bool = False) -> Session:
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


_offline = click.option("--offline", is_flag=True, help="Use built-in skills alone, with no LLM.")
_set_up = click.option("--set-up", is_flag=True, help="First run setup --if-needed.")


def _prepare(session: Session, *, wanted: bool, offline: bool) -> int:
    if not wanted:
        return 0
    from voice_pet.cli.setup import set_up

    return set_up(session, if_needed=True, models_only=offline)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="voice-pet")
@_shared
def cli() -> None:
    """A desktop voice companion. Start with `setup`, then `run-live`."""


@cli.command()
@click.option("--if-needed", is_flag=True, help="Do only what a start cannot do without.")
@click.option("--models-only", is_flag=True, help="Ask no questions.")
@click.option("--model", "names", multiple=True, metavar="NAME", help="Install just this model.")
@click.option("--from", "folder", type=_PATH, help="Install the models that this folder holds.")
@_shared
def setup(
    names: tuple[str, ...], folder: Path | None, *, if_needed: bool, models_only: bool
) -> int:
    """Get missing models, then choose and try an LLM service."""
    from voice_pet.cli.setup import set_up

    session = _session(creates_files=True)
    return set_up(session, names, folder, if_needed=if_needed, models_only=models_only)


@cli.command("run-live")
@click.option("--once", is_flag=True, help="End after one turn: status 0, or 5 if it failed.")
@_offline
@click.option("--open", "open_page", is_flag=True, help="Open the companion page.")
@_set_up
@_shared
def run_live(*, set_up: bool, **options: bool) -> int:
    """Listen and answer, until Ctrl-C."""
    from voice_pet.cli import commands

    session = _session()
    job = partial(commands.run_live, session, **options)
    status = _prepare(session, wanted=set_up, offline=options["offline"])
    return status or session.run(job, when_ended=0)


@cli.command("run-file")
@click.argument("inputs", nargs=-1, required=True, type=_PATH, metavar="IN...")
@click.option("--output", "-o", required=True, type=_PATH, help="The WAV to write.")
@_offline
@_set_up
@_shared
def run_file(inputs: tuple[Path, ...], output: Path, *, offline: bool, set_up: bool) -> int:
    """Hear recordings in place of the microphone, and save the answers."""
    from voice_pet.cli import commands

    session = _session()
    job = partial(commands.run_file, session, inputs, output, offline=offline)
    return _prepare(session, wanted=set_up, offline=offline) or session.run(job)


@cli.command()
@click.option("--output", "-o", type=_PATH, help="The WAV to write.")
@_set_up
@_shared
def demo(output: Path | None, *, set_up: bool) -> int:
    """Answer a bundled recording. Needs no microphone or key."""
    from voice_pet.cli import commands

    session = _session()
    job = partial(commands.demo, session, output)
    return _prepare(session, wanted=set_up, offline=True) or session.run(job)


@cli.command("model-check")
@_shared
def model_check() -> int:
    """Load and exercise each speech model."""
    from voice_pet.cli import checks

    session = _session()
    return session.run(partial(checks.model_check, session))


@cli.command("device-check")
@_shared
def device_check() -> int:
    """List microphones and speakers, and show the input level."""
    from voice_pet.cli import checks

    session = _session()
    return session.run(partial(checks.device_check, session))


@cli.command()
@click.option("--code", required=True, help="The kind of condition, such as storage.")
@click.option("--key", required=True, metavar="CODE:SCOPE", help="Which one of that kind.")
@click.option("--severity", default="warning", help="warning, critical or emergency.")
@click.option("--param", "params", multiple=True, metavar="K=V", callback=_pairs,
              help="A value for the text.")  # fmt: skip
@click.option("--resolved", is_flag=True, help="The condition is over.")
@_shared
def notify(*, resolved: bool, **fields: object) -> int:
    """Tell the running pet about a condition."""
    from voice_pet.cli.notify import notify

    session = _session()
    event = {**fields, "state": "resolved" if resolved else "active"}
    return session.run(partial(notify, session, event))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console is UTF-8
    try:
        status = cli.main(prog_name="voice-pet", standalone_mode=False)
    except (click.Abort, KeyboardInterrupt):
        status = INTERRUPTED
    except click.ClickException as error:
        if "--json" in sys.argv:
            usage = ConfigError("usage", Text(error.format_message(), error.format_message()))
            View(as_json=True, locale="en-US").show(Failure.of(usage))
        else:
            error.show()
        status = ConfigError.exit_status
    sys.exit(status)
