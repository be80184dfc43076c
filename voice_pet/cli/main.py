"""The command line: flags in, exit status out. Each command imports only what it needs."""

import io
import sys
from functools import partial
from pathlib import Path

import click

from voice_pet.cli.options import PATH, name_value_pairs, open_session, shared
from voice_pet.cli.session import INTERRUPTED, Session
from voice_pet.cli.views import View
from voice_pet.errors import ConfigError
from voice_pet.events import Failure
from voice_pet.locales import Text

_offline = click.option("--offline", is_flag=True, help="Use built-in skills alone, with no LLM.")
_set_up = click.option("--set-up", is_flag=True, help="First run setup --if-needed.")


def _prepare(session: Session, *, wanted: bool, offline: bool) -> int:
    if not wanted:
        return 0
    from voice_pet.cli.setup import set_up

    return set_up(session, if_needed=True, models_only=offline)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="voice-pet")
@shared
def cli() -> None:
    """A desktop voice companion. Start with `setup`, then `run-live`."""


@cli.command()
@click.option("--if-needed", is_flag=True, help="Do only what a start cannot do without.")
@click.option("--models-only", is_flag=True, help="Ask no questions.")
@click.option("--model", "names", multiple=True, metavar="NAME", help="Install just this model.")
@click.option("--from", "folder", type=PATH, help="Install the models that this folder holds.")
@shared
def setup(
    names: tuple[str, ...], folder: Path | None, *, if_needed: bool, models_only: bool
) -> int:
    """Get missing models, then choose and try an LLM service."""
    from voice_pet.cli.setup import set_up

    session = open_session(creates_files=True)
    return set_up(session, names, folder, if_needed=if_needed, models_only=models_only)


@cli.command("run-live")
@click.option("--once", is_flag=True, help="End after one turn: status 0, or 5 if it failed.")
@_offline
@click.option("--open", "open_page", is_flag=True, help="Open the companion page.")
@_set_up
@shared
def run_live(*, set_up: bool, **options: bool) -> int:
    """Listen and answer, until Ctrl-C."""
    from voice_pet.cli import commands

    session = open_session()
    job = partial(commands.run_live, session, **options)
    status = _prepare(session, wanted=set_up, offline=options["offline"])
    return status or session.run(job, when_ended=0)


@cli.command("run-file")
@click.argument("inputs", nargs=-1, required=True, type=PATH, metavar="IN...")
@click.option("--output", "-o", required=True, type=PATH, help="The WAV to write.")
@_offline
@_set_up
@shared
def run_file(inputs: tuple[Path, ...], output: Path, *, offline: bool, set_up: bool) -> int:
    """Hear recordings in place of the microphone, and save the answers."""
    from voice_pet.cli import commands

    session = open_session()
    job = partial(commands.run_file, session, inputs, output, offline=offline)
    return _prepare(session, wanted=set_up, offline=offline) or session.run(job)


@cli.command()
@click.option("--output", "-o", type=PATH, help="The WAV to write.")
@_set_up
@shared
def demo(output: Path | None, *, set_up: bool) -> int:
    """Answer a bundled recording. Needs no microphone or key."""
    from voice_pet.cli import commands

    session = open_session()
    job = partial(commands.demo, session, output)
    return _prepare(session, wanted=set_up, offline=True) or session.run(job)


@cli.command("model-check")
@shared
def model_check() -> int:
    """Load and exercise each speech model."""
    from voice_pet.cli import checks

    session = open_session()
    return session.run(partial(checks.model_check, session))


@cli.command("device-check")
@shared
def device_check() -> int:
    """List microphones and speakers, and show the input level."""
    from voice_pet.cli import checks

    session = open_session()
    return session.run(partial(checks.device_check, session))


@cli.command()
@click.option("--code", required=True, help="The kind of condition, such as storage.")
@click.option("--key", required=True, metavar="CODE:SCOPE", help="Which one of that kind.")
@click.option("--severity", default="warning", help="warning, critical or emergency.")
@click.option("--param", "params", multiple=True, metavar="K=V", callback=name_value_pairs,
              help="A value for the text.")  # fmt: skip
@click.option("--resolved", is_flag=True, help="The condition is over.")
@shared
def notify(*, resolved: bool, **fields: object) -> int:
    """Tell the running pet about a condition."""
    from voice_pet.cli.notify import notify

    session = open_session()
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
