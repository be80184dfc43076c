"""Installs two published MCP servers under build/mcp, and tests the pet against them.

Needs npm. Other arguments go to pytest.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "build/mcp"
TIME = "mcp-server-time==2026.10.19"
FILESYSTEM = "@modelcontextprotocol/server-filesystem@2026.8.31"


def main() -> int:
    npm = shutil.which("npm") or sys.exit("Install Node.js, which brings npm.")
    programs = FOLDER / "python" / ("Scripts" if os.name == "nt" else "bin")
    venv.create(programs.parent, with_pip=True, symlinks=os.name != "nt")
    subprocess.run([programs / "python", "-m", "pip", "install", "-q", TIME], check=True)
    subprocess.run([npm, "install", "--silent", "--prefix", FOLDER, FILESYSTEM], check=True)
    places = os.pathsep.join(map(str, (programs, FOLDER / "node_modules/.bin")))
    command = [sys.executable, "-m", "pytest", "tests/tools/test_published.py", *sys.argv[1:]]
    return subprocess.call(command, cwd=ROOT, env=os.environ | {"PET_MCP_SERVERS": places})


if __name__ == "__main__":
    sys.exit(main())
