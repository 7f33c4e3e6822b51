"""Runs the tests in project/ as orders.json says: with pytest if there is one, else with unittest.

Each result is a line of results.jsonl, and a test's last line counts. Before a test runs, a line
says that it ended the process, which stands if it does.
"""

from __future__ import annotations

import fnmatch
import importlib.util
import json
import os
import signal
import sys
import time
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ORDERS = json.loads(Path("orders.json").read_bytes())
RESULTS = Path("results.jsonl").resolve()
ROOT = Path("project").resolve()
ONLY = None if ORDERS["only"] is None else set(ORDERS["only"])
LONGEST_MESSAGE = 500


def is_wanted(test: str) -> bool:
    def matches(globs: list[str]) -> bool:
        return any(fnmatch.fnmatchcase(test, glob.replace("[", "[[]")) for glob in globs)

    if ONLY is not None:
        return test in ONLY
    return (not ORDERS["include"] or matches(ORDERS["include"])) and not matches(ORDERS["exclude"])


class Journal:
    def __init__(self) -> None:
        self.test = ""
        self.started = time.monotonic_ns()
        signal.signal(signal.SIGALRM, self.run_out_of_time)
        signal.setitimer(signal.ITIMER_REAL, ORDERS["seconds"])

    def begin(self, test: str) -> None:
        self.test, self.started = test, time.monotonic_ns()
        signal.setitimer(signal.ITIMER_REAL, ORDERS["seconds"])
        self.write(test, "exit")

    def write(self, test: str, outcome: str, error: str = "") -> None:
        """An error reads as the last line of a traceback does."""
        reason, _, message = error[:LONGEST_MESSAGE].partition(": ")
        wall_ns = time.monotonic_ns() - self.started
        line = dict(test=test, outcome=outcome, reason=reason, message=message, wall_ns=wall_ns)
        with RESULTS.open("a", encoding="utf-8", errors="replace") as results:
            results.write(json.dumps(line, ensure_ascii=False) + "\n")

    def fail_module(self, name: str, traceback: str) -> None:
        """It cannot be loaded, so each of its tests that is asked for fails."""
        error = traceback.strip().splitlines()[-1].removeprefix("E ").strip()
        for test in [name] if ONLY is None else [it for it in ONLY if it.startswith(name)]:
            self.write(test, "test-failure", error)

    def run_out_of_time(self, *_: object) -> None:
        for test in [self.test] if self.test else ONLY or []:
            self.write(test, "timeout")
        os._exit(1)


class PytestListener:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.result = ("pass", "")

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            self.journal.fail_module(report.nodeid, report.longreprtext)

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if is_wanted(item.nodeid)]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.result = ("pass", "")
        self.journal.begin(nodeid)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed:
            crash = getattr(report.longrepr, "reprcrash", None)
            error = crash.message if crash else report.longreprtext
            self.result = ("test-failure", error)
        elif report.skipped:
            self.result = ("skipped", "")

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        self.journal.write(nodeid, *self.result)


class UnittestListener(unittest.TestResult):
    def __init__(self, journal: Journal) -> None:
        super().__init__()
        self.journal = journal

    def startTest(self, test: unittest.TestCase) -> None:
        self.journal.begin(test.id())

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.journal.write(test.id(), "pass")

    def addSkip(self, test: unittest.TestCase, reason: str = "") -> None:
        self.journal.write(test.id(), "skipped")

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        error = f"{err[0].__name__}: {err[1]}"
        if isinstance(test, unittest.TestCase):
            self.journal.write(test.id(), "test-failure", error)
        else:  # as in "setUpClass (module.Class)"
            self.journal.fail_module(str(test).partition("(")[2].rstrip(")") + ".", error)

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is not None:
            self.addError(test, err)


def cases_in(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from cases_in(test) if isinstance(test, unittest.TestSuite) else [test]


def run_unittest(journal: Journal) -> None:
    """Its own discovery would pass over a folder that is no package."""
    cases: list[unittest.TestCase] = []
    for file in sorted({*ROOT.rglob("test*.py"), *ROOT.rglob("*_test.py")}):
        name = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        sys.path.append(str(file.parent))
        try:
            module = importlib.import_module(name)
        except (Exception, SystemExit) as error:
            journal.fail_module(name + ".", f"{type(error).__name__}: {error}")
        else:
            cases += cases_in(unittest.defaultTestLoader.loadTestsFromModule(module))
    unittest.TestSuite(it for it in cases if is_wanted(it.id())).run(UnittestListener(journal))


def main() -> None:
    os.chdir(ROOT)
    sys.path[:1] = [str(ROOT), str(ROOT / "src")]
    if importlib.util.find_spec("pytest") is None:
        run_unittest(Journal())
    else:
        options = ["--rootdir=.", "--continue-on-collection-errors", "--maxfail=0"]
        if importlib.util.find_spec("xdist"):  # whose workers would not hear of the orders
            options.append("--numprocesses=0")
        importlib.import_module("pytest").main(options, plugins=[PytestListener(Journal())])
    os._exit(0)  # whatever threads the tests have left


if __name__ == "__main__":
    main()
