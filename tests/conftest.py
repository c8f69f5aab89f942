import errno
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from .support import ROOT, python, started_browser

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
# pytest --hypothesis-profile=thorough
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=1000
)
settings.load_profile("quick")


# Tracing makes a test several times slower, so only the core's own tests measure its coverage.
TRACED = "api", "rulebook", "values"


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name not in TRACED:
            item.add_marker(pytest.mark.no_cover)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return unskipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return unskipped((yield), collector.config)


def unskipped(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"--no-skips: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def manual(tmp_path_factory):
    """The built manual. NOSTRA_MANUAL names one that is built already."""
    if folder := os.environ.get("NOSTRA_MANUAL"):
        return Path(folder).resolve()
    folder = tmp_path_factory.mktemp("manual")
    run = python("-m", "sphinx", "-n", "-W", "-q", ROOT / "docs", folder)
    assert run.stderr == ""
    assert run.returncode == 0
    return folder


@pytest.fixture
def without_chmod(monkeypatch):
    """Every file system now refuses to change a mode, as a CIFS share does."""

    def refuse(*_, **__):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "chmod", refuse)


@pytest.fixture
def synced(monkeypatch):
    """The inode of each file or folder that is synced from now on."""
    inodes = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: inodes.append(os.fstat(descriptor).st_ino))
    return inodes


@pytest.fixture
def browser():
    with started_browser("chromium") as launched:
        yield launched
