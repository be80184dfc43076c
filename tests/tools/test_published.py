"""Two servers that this project did not write. `nox -s mcp-servers` installs them and runs this."""

import json
import os
import shutil

import pytest

from tests.tools.test_mcp import Host
from voice_pet.tools.mcp_import import read_candidates


def imported(program, *args, tools):
    """The server's settings, by way of the JSON that its manual gives."""
    if not (command := shutil.which(program, path=os.environ.get("PET_MCP_SERVERS", ""))):
        pytest.skip("run nox -s mcp-servers")
    text = json.dumps({"mcpServers": {"it": {"command": command, "args": args}}})
    [table] = read_candidates(text, {}, {})[0].edits.changes.values()
    return table | {"tools": tools}


async def test_the_time_server_converts_a_time():
    async with Host(imported("mcp-server-time", tools=["convert_time"])).running() as host:
        zones = {"source_timezone": "Asia/Shanghai", "target_timezone": "Asia/Tokyo"}
        assert "T10:30:00+09:00" in await host.call("convert_time", time="09:30", **zones)
        assert (await host.call("convert_time", time="later", **zones)).startswith("Error:")
        [server] = host.servers.describe()
    allowed = {tool["name"]: tool["allowed"] for tool in server["tools"]}
    assert allowed == {"get_current_time": False, "convert_time": True}


async def test_the_filesystem_server_reads_freely_and_writes_only_after_a_yes(tmp_path):
    (note := tmp_path / "便条 1.txt").write_text("车在B2", "utf-8")
    server = imported(
        "mcp-server-filesystem", str(tmp_path), tools=["read_text_file", "write_file"]
    )
    async with Host(server).running() as host:
        assert await host.call("read_text_file", path=str(note)) == "车在B2"
        assert (await host.call("write_file", path=str(note), content="车在B3")).startswith(
            "Not run"
        )
        assert note.read_text("utf-8") == "车在B2"
        assert "content is 车在B3" in host.toolbox.question(host.exchange)
        host.toolbox.settle(host.exchange, None)
        host.exchange.question = "Yes."
        await host.toolbox.resume(host.exchange)
    assert note.read_text("utf-8") == "车在B3"
