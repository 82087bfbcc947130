"""Runs the given files with unittest, and writes each outcome to $AIFLOW_REPORT as a line of JSON."""

from __future__ import annotations

import importlib
import json
import os
import sys
import traceback
import unittest
from pathlib import Path

REPORT = open(os.environ.pop("AIFLOW_REPORT"), "a", buffering=1, encoding="utf-8")


def write(where: Path, status: str, titles: list[str], message: str = "") -> None:
    print(json.dumps({"where": str(where), "titles": titles, "status": status, "message": message}), file=REPORT)


class Result(unittest.TestResult):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.buffer, self.failed_subtest = path, True, False

    def record(self, test: unittest.TestCase, status: str, message: str = "") -> None:
        if not isinstance(test, unittest.TestCase):  # It stands for setUpClass or the like.
            if status == "failed":
                write(self.path, "fault", [], f"{test}\n{message}")
            return
        owner = getattr(test, "test_case", test)
        name = owner.id().rpartition(".")[2] + test.id()[len(owner.id()) :]
        write(self.path, status, [type(owner).__name__, name], message)

    def stopTest(self, test: unittest.TestCase) -> None:
        if self.failed_subtest:
            self.record(test, "failed", "a subtest failed")
        self.failed_subtest = False
        super().stopTest(test)

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.record(test, "passed")

    def addError(self, test: unittest.TestCase, err: tuple) -> None:
        super().addError(test, err)
        self.failed_subtest = False
        self.record(test, "failed", self.errors[-1][1])

    addFailure = addError

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.record(test, "skipped")

    def addExpectedFailure(self, test: unittest.TestCase, err: tuple) -> None:
        self.record(test, "skipped")

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.record(test, "failed", "it passed, but is marked as expected to fail")

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: tuple | None) -> None:
        if err is None:
            self.record(subtest, "passed")
        else:
            self.addError(subtest, err)
            self.failed_subtest = True


def load(path: Path) -> unittest.TestSuite:
    top = path.parent
    while (top / "__init__.py").exists() and top != top.parent:
        top = top.parent
    name = ".".join(path.relative_to(top).with_suffix("").parts)
    sys.path.insert(0, str(top))
    if getattr(sys.modules.get(name), "__file__", None) != str(path):
        sys.modules.pop(name, None)
    return unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(name))


def main() -> None:
    paths, sys.argv[1:] = [Path(name).absolute() for name in sys.argv[1:]], []
    for path in paths:
        try:
            load(path).run(Result(path))
        except unittest.SkipTest:
            pass
        except (Exception, SystemExit):
            frames = traceback.format_exc().split("\n  File ")
            write(path, "fault", [], "\n  File ".join(f for f in frames if __file__ not in f and "importlib" not in f))
    write(Path(), "end", [])


if __name__ == "__main__":
    main()
