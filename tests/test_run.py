"""The `run` script, with stand-ins for Python so that nothing is installed."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.server import CHECKOUT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def run(tmp_path):
    shutil.copy(CHECKOUT / "run", tmp_path)
    (tmp_path / "pyproject.toml").write_text("first")

    def started(*arguments, **environment):
        command = [sys.executable, tmp_path / "run", *arguments]
        return subprocess.run(command, env={"PATH": "", **environment}, capture_output=True, text=True, check=False)

    return started


def test_it_installs_once_for_each_pyproject_and_passes_options_on(run, tmp_path):
    program(tmp_path / ".venv/bin/python", 'echo "$@"')
    first, second = run("--port", "9"), run("--port", "9")
    assert "pip install" in first.stdout
    assert second.stdout == "-m scoring.cli serve --port 9\n"
    (tmp_path / "pyproject.toml").write_text("second")
    assert "pip install" in run().stdout
    tested = run("test", "-k", "x").stdout
    assert tested.endswith("-m pytest --numprocesses auto --dist loadfile --no-loadscope-reorder -k x\n")


def test_it_says_what_to_install_when_venv_is_missing(run, tmp_path):
    # Debian's Python makes half an environment before it fails.
    python = program(tmp_path / "python", f'[ "$1" = -c ] || {{ {shutil.which("mkdir")} "$3"; exit 1; }}')
    ran = run(PYTHON=python)
    assert (ran.returncode, "apt install python3-venv" in ran.stderr) == (1, True)
    assert not (tmp_path / ".venv").exists()


def test_it_says_when_python_is_too_old(run, tmp_path):
    ran = run(PYTHON=program(tmp_path / "python", "exit 1"))
    assert (ran.returncode, "3.11 or later" in ran.stderr) == (1, True)


@pytest.mark.parametrize(
    ("complaint", "cause"),
    [
        ("error: subprocess-exited-with-error\nERROR: Failed building wheel for uharfbuzz", "uharfbuzz has no ready"),
        ("ERROR: Failed to build 'pypdfium2' when getting requirements to build wheel", "pypdfium2 has no ready"),
        ("WARNING: Retrying (Retry(total=4))\nERROR: No matching distribution found for flask", "needs a connection"),
        ("OSError: No space left on device", "the reason that pip gives"),
    ],
)
def test_a_failed_installation_gives_its_cause(run, tmp_path, complaint, cause):
    program(tmp_path / ".venv/bin/python", f'echo "{complaint}" >&2; exit 1')
    ran = run()
    assert (ran.returncode, complaint in ran.stderr, cause in ran.stderr) == (1, True, True)
    assert ("internet" in ran.stderr) == ("connection" in cause)
