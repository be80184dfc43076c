"""Every chore. Sessions run in the environment that `scripts/test` prepares."""

import sys

import nox

nox.options.default_venv_backend = "none"
nox.options.sessions = ["lint", "tests", "model-check"]


def python(session, *arguments):
    session.run(sys.executable, *arguments)


@nox.session
def lint(session):
    """ruff on all code, and strict mypy on the package."""
    python(session, "-m", "ruff", "check", ".")
    python(session, "-m", "ruff", "format", "--check", ".")
    python(session, "-m", "mypy")


@nox.session
def tests(session):
    """All tests. Those in real time run last, alone."""
    if session.posargs:
        python(session, "-m", "pytest", *session.posargs)
    else:
        python(session, "-m", "pytest", "-q", "-n", "2", "-m", "not room")
        python(session, "-m", "pytest", "-q", "-m", "room")


@nox.session(name="model-check")
def model_check(session):
    """Load and exercise the installed models."""
    python(session, "-m", "voice_pet", "model-check")


@nox.session
def llama(session):
    """One turn against a real llama-server with SmolLM2."""
    python(session, "-m", "pip", "install", "-q", "gguf")
    python(session, "-m", "scripts.llama_turn", *session.posargs)


@nox.session
def bench(session):
    """Delay, interruption and CPU beside pipecat, then echo, noise and end of turn."""
    python(session, "-m", "scripts.bench", *session.posargs)


@nox.session(name="bench-speech")
def bench_speech(session):
    """Wake recall and STT accuracy on PET_TEST_DATA."""
    python(session, "-m", "scripts.bench_speech", *session.posargs)


@nox.session
def soak(session):
    """10,000 faulty turns, 48 hours of audio and 300 real turns."""
    python(session, "-m", "scripts.soak", *session.posargs)


@nox.session
def spec(session):
    """Validate the OpenSpec specs. Needs Node.js."""
    session.chdir("docs")
    session.run(
        *("npx", "--yes", "@fission-ai/openspec", "validate", "--all", "--strict"),
        env={"OPENSPEC_TELEMETRY": "0", "DO_NOT_TRACK": "1"},
    )
