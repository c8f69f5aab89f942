"""The TypeScript client, with types generated from the schema."""

import os
import shutil
import subprocess
import sysconfig

import pytest

from ..support import ROOT

CLIENT = ROOT / "examples/typescript"


@pytest.mark.slow
@pytest.mark.skipif(not (CLIENT / "node_modules").exists(), reason="needs npm install there")
def test_it_compiles_strictly_refuses_a_typo_and_plays_a_game(tmp_path):
    for name in "client.ts", "package.json", "tsconfig.json":
        shutil.copy(CLIENT / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(CLIENT / "node_modules")
    env = os.environ | {
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    }

    def npm(script):
        command = [shutil.which("npm"), "run", "--silent", script]
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=120
        )

    runs = [npm(script) for script in ("types", "build", "start")]
    assert [run.returncode for run in runs] == [0, 0, 0], runs
    assert " the game" in runs[-1].stdout.splitlines()[-1].lower()
    types = (tmp_path / "nostra.ts").read_text("utf-8")
    assert [
        line
        for line in types.splitlines()
        if line.startswith("export") and line.split()[2][-1].isdigit()
    ] == []

    check = 'import type { View } from "./nostra.js";\nexport const f = (view: View) => '
    (tmp_path / "right.ts").write_text(check + "view.rules.brothers + 1;")
    (tmp_path / "wrong.ts").write_text(check + "view.is_ovr;")
    (complaint,) = npm("build").stdout.splitlines()
    assert complaint.startswith("wrong.ts")
    assert "'is_ovr' does not exist" in complaint
