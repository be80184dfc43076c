"""The flags of `voice-pet mcp`. The work, and its slow imports, are in `mcp_commands`."""

from typing import TYPE_CHECKING, BinaryIO

import click

from voice_pet.cli.options import shared

if TYPE_CHECKING:
    from voice_pet.cli.mcp_commands import McpCommands


def _commands() -> "McpCommands":
    from voice_pet.cli.mcp_commands import McpCommands

    return McpCommands()


@click.group()
@shared
def mcp() -> None:
    """Import MCP servers, see their tools, and allow some."""


@mcp.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--yes", is_flag=True, help="Approve every server in the file without asking.")
@shared
def import_(file: BinaryIO, *, yes: bool) -> None:
    """Add the servers in another client's mcpServers JSON. With -, read it from stdin."""
    with _commands() as commands:
        commands.import_servers(file, approved=yes)


@mcp.command("list")
@shared
def list_() -> None:
    """Start each server briefly, and show its state and its tools."""
    with _commands() as commands:
        commands.list_servers()


@mcp.command()
@click.argument("server")
@click.argument("tools", nargs=-1, required=True, metavar="TOOL...")
@click.option("--trust", is_flag=True, help="Run them without asking for a spoken yes.")
@shared
def allow(server: str, tools: tuple[str, ...], *, trust: bool) -> None:
    """Let the model use these tools of a server."""
    with _commands() as commands:
        commands.allow(server, tools, trust=trust)


@mcp.command()
@click.argument("server")
@click.argument("tools", nargs=-1, metavar="[TOOL...]")
@shared
def remove(server: str, tools: tuple[str, ...]) -> None:
    """Stop allowing these tools. With none named, remove the server and its imported keys."""
    with _commands() as commands:
        commands.remove(server, tools)
