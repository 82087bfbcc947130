"""A pytest plugin that writes each outcome to $AIFLOW_REPORT as a line of JSON."""

from __future__ import annotations

import json
import os
from typing import Iterator

import pytest


class Reporter:
    def __init__(self, root: str, path: str) -> None:
        self.root = root
        self.file = open(path, "a", buffering=1, encoding="utf-8")
        self.running: dict[str, tuple[str, str]] = {}

    def write(self, nodeid: str, status: str, message: str = "", case: str = "") -> None:
        names, bracket, parameters = nodeid.partition("::")[2].partition("[")
        titles = names.split("::")
        titles[-1] += bracket + parameters + case
        where = nodeid.partition("::")[0]
        where = where and os.path.normpath(os.path.join(self.root, where))
        print(json.dumps({"where": where, "titles": titles, "status": status, "message": message}), file=self.file)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.write(report.nodeid, "fault", report.longreprtext)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        status = "skipped" if hasattr(report, "wasxfail") else report.outcome
        message = ""
        if status == "failed":
            message = "\n".join([report.longreprtext] + [f"{title}:\n{text}" for title, text in report.sections])
        if hasattr(report, "context"):
            self.write(report.nodeid, status, message, " " + (report.head_line or "").partition(" ")[2])
            return
        # Setup, call and teardown each report, and the worst stands.
        if status != "rerun" and self.running.get(report.nodeid, ("", ""))[0] != "failed":
            if status != "passed" or report.when == "call":
                self.running[report.nodeid] = (status, message)
        if report.when == "teardown" and report.nodeid in self.running:
            self.write(report.nodeid, *self.running.pop(report.nodeid))

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        if exitstatus not in (pytest.ExitCode.INTERRUPTED, pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
            self.write("", "end")


PLANTED = frozenset(os.environ.pop("AIFLOW_KEEP", "").split())


def pytest_configure(config: pytest.Config) -> None:
    # Neither a worker of xdist nor a pytest that a test starts is to write the report.
    path = os.environ.pop("AIFLOW_REPORT", "")
    if path:
        config.pluginmanager.register(Reporter(str(config.rootpath), path))


@pytest.hookimpl(hookwrapper=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> Iterator[None]:
    """Keep a planted test wherever -m or -k keeps another of its file."""
    planted = [item for item in items if item.name in PLANTED]
    yield
    files = {item.location[0] for item in items}
    kept = set(items)
    items.extend(item for item in planted if item not in kept and item.location[0] in files)
