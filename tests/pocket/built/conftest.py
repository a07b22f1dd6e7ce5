"""These tests need a build of this checkout, named by QAID_TEST_POCKET. `.ci/pocket` makes one and runs them."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.pocket import Pocket, StaticHost

# A test ends before most of Python's optimised code would be used, so only the hottest is optimised.
SHORT_LIVED = ["--js-flags=--wasm-tiering-budget=400000000"]


@pytest.fixture(scope="session")
def site():
    if not os.environ.get("QAID_TEST_POCKET"):
        pytest.skip("needs a build of the pocket edition: run .ci/pocket")
    return Path(os.environ["QAID_TEST_POCKET"]).resolve()


@pytest.fixture(scope="session")
def visited(site, playwright, tmp_path_factory):
    """The profile of a browser that has opened the pocket once, and its host, which has stopped since."""
    profile = tmp_path_factory.mktemp("visited")
    with StaticHost(site) as host, Pocket(playwright, profile, host.url, SHORT_LIVED) as first:
        # A page that needs Python starts the download at once.
        first.start_browser().shell.goto(f"{host.url}#/rules/kout")
        assert first.wait("whole").fetch("/")[0] == 200
    return profile, host


@pytest.fixture
def host(site, visited):
    """Stopped, until a test starts it."""
    stopped = StaticHost(site, visited[1].port)
    yield stopped
    stopped.stop()


@pytest.fixture
def new_pocket(site, playwright, tmp_path):
    """Opens a browser of its own. A script error, a traceback or a CSP violation in it fails the test."""
    opened = []

    def open_pocket(url, copy_of=None):
        profile = tmp_path / f"profile-{len(opened)}"
        if copy_of:
            shutil.copytree(copy_of, profile, symlinks=True)
        opened.append(Pocket(playwright, profile, url, SHORT_LIVED))
        return opened[-1]

    yield open_pocket
    for each in opened:
        each.close()
        shutil.rmtree(each.profile, ignore_errors=True)
    assert [error for each in opened for error in each.errors] == []


@pytest.fixture
def pocket(visited, new_pocket):
    """At its home page with an empty book, and no host to be reached."""
    profile, host = visited
    return new_pocket(host.url, profile).launch("whole")
