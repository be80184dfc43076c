"""Describes what the importable `voice_pet` offers, as plain data.

It runs against a release, to record it, and against today's code, to compare. So it reaches
everything as a user would: by the exports, the command line and HTTP.
"""

import inspect
import json
from datetime import timedelta
from typing import Literal, get_args, get_origin

import attrs
import click
import httpx
import trio

import voice_pet
from tests.cli.program import run
from tests.llm_server import LlmServer
from tests.web.site import serving_a_client, write_settings
from voice_pet import errors, events
from voice_pet.cli.main import cli
from voice_pet.config.paths import find_paths


def signature(function):
    def parameter(each):
        described = {"name": each.name, "kind": each.kind.name}
        if each.default is not each.empty:
            plain = isinstance(each.default, str | int | float | None)
            described["default"] = each.default if plain else "..."
        return described

    parameters = inspect.signature(function).parameters.values()
    return {
        "async": inspect.iscoroutinefunction(function),
        "parameters": [parameter(each) for each in parameters],
    }


def members(name, thing):
    """A callable's signature, or None for a value, for each public member."""
    for member in dir(thing):
        if not member.startswith("_") and not hasattr(Exception, member):
            value = getattr(thing, member, None)
            yield f"{name}.{member}", signature(value) if inspect.isroutine(value) else None


def exports():
    found = {}
    for name in voice_pet.__all__:
        thing = getattr(voice_pet, name)
        # Settings are described key by key, and the others here have no signature of their own.
        plain = name in ("Settings", "ToolError") or getattr(thing, "_is_protocol", False)
        found[name] = None if plain else signature(thing)
        if inspect.isclass(thing):
            found |= members(name, thing)
    return found


async def pet_members():
    async with serving_a_client() as (rig, _):
        pet = rig.pet
        reminder = pet.reminders.add(pet.reminders.clock() + timedelta(hours=1), "喝水")
        published = pet.notifications.publish(voice_pet.NotificationEvent("storage", "storage:a"))
        reached = {
            "pet": pet,
            "pet.bus": pet.bus,
            "pet.notifications": pet.notifications,
            "pet.notifications.publish()": published,
            "pet.notifications.snapshot()[]": pet.notifications.snapshot()[0],
            "pet.reminders": pet.reminders,
            "pet.reminders.add()": reminder,
            "pet.reminders.pending()[]": pet.reminders.pending()[0],
            "paths": find_paths(),
        }
        return dict(pair for name, thing in reached.items() for pair in members(name, thing))


def commands():
    context, found = click.Context(cli), {}
    for name in ["", *cli.list_commands(context)]:
        command = cli.get_command(context, name) if name else cli
        for each in command.get_params(context):
            argument = isinstance(each, click.Argument)
            for flag in ["ARGUMENT"] if argument else each.opts:
                found[f"{name} {flag}".strip()] = {
                    "takes_value": argument or not each.is_flag,
                    "repeats": each.multiple or each.nargs < 0,
                    "required": each.required,
                }
    return found


def error_codes():
    kinds = [kind for kind in vars(errors).values() if inspect.isclass(kind)]
    return {k.code: [k.stage, k.exit_status] for k in kinds if hasattr(k, "code")}


def event_fields():
    found = {kind.name: list(attrs.fields_dict(kind)) for kind in get_args(events.Event)}
    values = {name: list(get_args(getattr(events, name))) for name in ("State", "Mode", "Outcome")}
    return found | values


def settings(record=voice_pet.Settings, prefix=""):
    """Each key's default, and the choices or the ends of the range that it accepts."""
    found = {}
    for field in attrs.fields(record):
        if attrs.has(field.type):
            found |= settings(field.type, f"{prefix}{field.name}.")
        else:
            choices = get_args(field.type) if get_origin(field.type) is Literal else ()
            found[prefix + field.name] = {
                "default": getattr(record(), field.name),
                "accepts": choices or field.metadata.get("range", ()),
            }
    return found


def shape(value, path=""):
    """Every field's path, with the JSON type of each value that is not null."""
    if isinstance(value, dict):
        return {path} | {p for k, v in value.items() for p in shape(v, f"{path}/{k}")}
    if isinstance(value, list):
        return {path} | {p for item in value for p in shape(item, f"{path}[]")}
    kind = {bool: "boolean", int: "number", float: "number", str: "text"}.get(type(value))
    return {path, f"{path}: {kind}"} if kind else {path}


async def first_view(rig):
    def read():
        url = f"http://127.0.0.1:{rig.port}/api/feed"
        headers = {"authorization": f"Bearer {rig.address.partition('#token=')[2]}"}
        with httpx.stream("GET", url, headers=headers, trust_env=False, timeout=60) as feed:
            return json.loads(next(feed.iter_lines()))

    return await trio.to_thread.run_sync(read)


async def routes():
    with LlmServer() as llm:
        write_settings(f'[llm]\nbase_url = "{llm.base_url}"\nmodel = "scripted"\n')
        found = await call_every_route()
    # What these lists hold depends on the machine, and on which settings need a restart.
    varying = ("/restart[]", "/tts.voice[]", "/audio.input_device[]", "/audio.output_device[]")
    return {name: [f for f in facts if not f.startswith(varying)] for name, facts in found.items()}


async def call_every_route():
    found = {}
    async with serving_a_client() as (rig, client):

        async def call(name, body=None, **options):
            method, path = name.split()[:2]
            response = await client.request(method, path, json=body, **options)
            answer = response.json() if path.startswith("/api/") else None
            facts = {f"status {response.status_code}", *shape(answer)}
            if response.is_error:
                facts.add(f"reason {answer['error']['reason']}")
            found[name] = sorted(facts - {""})
            return answer

        reminders = rig.pet.reminders
        reminder = reminders.add(reminders.clock() + timedelta(hours=1), "喝水", seconds=3600)
        condition = {"code": "storage", "key": "storage:a", "severity": "warning", "params": {}}
        await call("GET /")
        await call("POST /api/settings/preview", {"changes": {"tts.speed": 1.2}})
        await call("POST /api/notifications", condition | {"state": "active"})
        await call("POST /api/forget", {})
        rig.pet.bus.emit(events.Transcript("你好"))
        await call("GET /api/notifications")
        found["GET /api/feed"] = sorted(shape(await first_view(rig)) - {""})
        await call("POST /api/notifications (resolved)", condition | {"state": "resolved"})
        await call("POST /api/notifications (malformed)", {"code": "storage"})
        await call("POST /api/notifications (no policy)", {"code": "x", "key": "x:y"})
        await call("POST /api/notifications (too large)", {"code": "x" * 70_000})
        await call("GET /api/notifications (no token)", headers={"authorization": "Bearer no"})
        await call("GET /api/notifications (other site)", headers={"origin": "http://a.invalid"})
        await call("POST /api/reminders/cancel", {"id": reminder.id})
        await call("POST /api/reminders/cancel (gone)", {"id": "none"})
        revision = (await call("GET /api/settings"))["revision"]
        change = {"revision": revision, "changes": {"tts.speed": 1.2}}
        await call("POST /api/settings/test", change)
        await call("POST /api/settings/choices", change)
        await call("POST /api/settings", change)
        await call("POST /api/settings (stale)", change)
        await call("POST /api/token", {})
        await call("POST /api/mute", {"muted": False})
        await call("POST /api/ask (empty)", {"text": ""})
        await call("POST /api/ask", {"text": "你好"})
        await call("POST /api/poke", {})
        await call("GET /api/nothing")
    return found


def printed_events():
    """The fields of the JSON lines that real commands print. It needs the models."""
    found = {}
    for command in ["demo", "--show-text"], ["model-check"], ["run-live", "--nonsense"]:
        for event in run(*command, "--json").events:
            if event["event"] != "notice":  # which come depends on the machine
                found.setdefault(event["event"], set()).update(shape(event) - {""})
    return {name: sorted(facts) for name, facts in found.items()}
