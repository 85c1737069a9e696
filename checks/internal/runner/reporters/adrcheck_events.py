"""A pytest plugin that selects tests by name and appends one JSON line for each result to the
file in ADRCHECK_EVENTS. Given node ids, pytest would run nothing if one of them were wrong."""

from __future__ import annotations

import json
import os
import re
import sys

import pytest


def _follow_scratch_copy() -> None:
    """Point editable installs, which name the work tree, at the copy that is being broken."""
    origin, copy = os.environ.get("ADRCHECK_ORIGIN"), os.environ.get("ADRCHECK_COPY")
    if not origin or not copy:
        return

    def moved(path: str) -> str:
        real = os.path.realpath(path)
        inside = (real + os.sep).startswith(origin + os.sep) and "site-packages" not in real
        return copy + real[len(origin) :] if inside else path

    sys.path[:] = [moved(entry) for entry in sys.path]
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__") and hasattr(module, "MAPPING"):
            module.MAPPING.update({package: moved(path) for package, path in module.MAPPING.items()})


_follow_scratch_copy()


def _split(config: pytest.Config, nodeid: str) -> tuple[str, list[str]]:
    """Return a node's file and its titles, of which the parameters are the last."""
    file, _, rest = nodeid.partition("::")
    # Under --dist loadgroup, pytest-xdist appends "@group".
    names, bracket, parameters = re.sub(r"@[^\]]*$", "", rest).partition("[")
    titles = names.split("::") if names else []
    return os.path.realpath(config.rootpath / file), titles + ([bracket + parameters] if bracket else [])


def _bears(titles: list[str], name: str) -> bool:
    names, bracket, parameters = name.partition("[")
    wanted = re.split(r"::| > | › | / |[./ ]", names) + ([bracket + parameters] if bracket else [])
    return any(titles[i : i + len(wanted)] == wanted for i in range(len(titles)))


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    with open(os.environ["ADRCHECK_SELECTION"], encoding="utf-8") as stream:
        selection = {os.path.realpath(file): names for file, names in json.load(stream).items()}

    def wanted(item: pytest.Item) -> bool:
        file, titles = _split(config, item.nodeid)
        return any(name == "" or _bears(titles, name) for name in selection.get(file, []))

    items[:] = filter(wanted, items)


def pytest_configure(config: pytest.Config) -> None:
    # Under pytest-xdist the controller hears of every result, so the workers stay silent.
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Reporter(config))


class Reporter:
    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.phases: dict[str, list[pytest.TestReport]] = {}
        # Tests may replace open() with a fake.
        self.stream = open(os.environ["ADRCHECK_EVENTS"], "a", encoding="utf-8", buffering=1)

    def emit(self, nodeid: str, status: str, report: pytest.TestReport | pytest.CollectReport) -> None:
        file, path = _split(self.config, nodeid)
        event = {"file": file, "path": path, "status": status}
        if status == "skipped" and isinstance(report.longrepr, tuple):
            event["note"] = re.sub(r"^Skipped:? ?", "", report.longrepr[2])
        elif report.failed:
            event["output"] = report.longreprtext
        self.stream.write(json.dumps(event) + "\n")

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self.emit(report.nodeid, "load-failed" if report.failed else "skipped", report)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.phases.setdefault(report.nodeid, []).append(report)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        reports = self.phases.pop(nodeid, [])
        failed = [r for r in reports if r.failed]
        # Subtests report first, so the last one before the teardown is the test's own.
        own = [r for r in reports if r.when != "teardown"][-1:]
        subtests = [r for r in reports if hasattr(r, "context")]
        if failed:
            self.emit(nodeid, "failed" if failed[0].when == "call" else "hook-failed", failed[0])
        elif subtests and all(r.skipped for r in subtests):
            self.emit(nodeid, "skipped", subtests[0])
        elif own and hasattr(own[0], "wasxfail"):
            self.emit(nodeid, "expected-failure", own[0])
        elif own and (own[0].skipped or own[0].when == "call" and own[0].passed):
            self.emit(nodeid, own[0].outcome, own[0])

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        if exitstatus not in (pytest.ExitCode.INTERRUPTED, pytest.ExitCode.INTERNAL_ERROR):
            self.stream.write(json.dumps({"status": "run-done"}) + "\n")
        self.stream.close()
