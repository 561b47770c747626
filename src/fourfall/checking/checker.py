"""Checks one submission or a class, and lays the results out as a sheet."""

import ast
import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NamedTuple

from fourfall.checking.board import BoardChecks
from fourfall.checking.dates import DateChecks
from fourfall.checking.grid import GridChecks
from fourfall.checking.requirements import Requirement, SkippedError
from fourfall.checking.session import CheckError, Reply, Session, open_session, simplified
from fourfall.checking.submissions import TELLING_METHODS, Submission

CHECKS: dict[str, type[BoardChecks | GridChecks | DateChecks]] = {
    "board": BoardChecks,
    "grid": GridChecks,
    "date": DateChecks,
}
LOADS = "loads"
MOST_AT_ONCE, LONGEST_CELL = 8, 30_000
_UNPRINTABLE = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class CheckResult(NamedTuple):
    name: str
    status: Literal["passed", "failed", "skipped"]
    message: str


class Report(NamedTuple):
    student: str
    requirements: list[CheckResult]

    @property
    def passed(self) -> bool:
        return all(each.status != "failed" for each in self.requirements)


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda code: ascii(code[0])[1:-1], text)


def _is_endless(session: Session, problem: Reply) -> bool:
    """Whether it was stopped in a loop with no way out. A slow test or game is not a fault."""
    if problem.stop not in ("time", "output"):
        return False
    for file, line in problem.lines:
        for node in ast.walk(ast.parse(session.submission.sources.get(file, ""))):
            if (
                isinstance(node, ast.While)
                and isinstance(node.test, ast.Constant)
                and node.lineno <= (line or 0) <= (node.end_lineno or 0)
                and not re.search(r"\b(break|return|raise|exit|quit|input)\b", ast.unparse(node))
            ):
                return True
    return False


def _load(session: Session, assignment: str) -> str:
    description = session.start()
    problems, classes = description.problems, description.classes

    def likeness(name: str) -> int:
        has_method = any(
            re.search(TELLING_METHODS[assignment], each, re.I) for each in classes[name]
        )
        return 2 * has_method + (simplified(name) == assignment)

    name = max(classes, key=likeness, default="")
    if not name or not likeness(name):
        for problem in problems:
            if problem.stop == "compile":
                raise CheckError(problem.error)
            raise CheckError(f"The file cannot be loaded: {session.explain(problem)}")
        raise CheckError(f"{session.submission.solution} has no class {assignment.title()}.")
    session.class_name, session.methods = name, classes[name]
    notes = []
    for problem in problems:
        if _is_endless(session, problem):
            raise CheckError(f"Loading the file never ends. Got: {session.explain(problem)}")
        if problem.stop == "note":
            notes.append(problem.error)
        elif problem.stop in ("error", "time", "output"):
            notes.append(f"Code outside the class was passed over. Got: {session.explain(problem)}")
    return "\n".join(notes[:2])


def _check_result(requirement: Requirement, session: Session, unmet: dict[str, str]) -> CheckResult:
    """`unmet` gives the failure that stands behind each requirement that has not passed."""
    name = requirement.name
    needs = [*unmet] if session.is_dead else [LOADS, *requirement.needs]
    if blocker := next((unmet[each] for each in needs if each in unmet), ""):
        unmet[name] = blocker
        return CheckResult(name, "skipped", f"This cannot be checked until {blocker} passes.")
    try:
        return CheckResult(name, "passed", _printable(requirement.check() or ""))
    except SkippedError as reason:
        return CheckResult(name, "skipped", str(reason))
    except CheckError as error:
        unmet[name] = name
        return CheckResult(name, "failed", _printable(str(error)))


def check(submission: Submission, assignment: str) -> Report:
    with open_session(submission) as session:
        loads = Requirement(LOADS, lambda: _load(session, assignment))
        unmet: dict[str, str] = {}
        requirements = [loads, *CHECKS[assignment](session).requirements()]
        results = [_check_result(each, session, unmet) for each in requirements]
    return Report(_printable(submission.student), results)


def check_all(submissions: Sequence[Submission], assignment: str) -> Iterator[Report]:
    """In order, though several are checked at once."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE))
    try:
        yield from pool.map(lambda each: check(each, assignment), submissions)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def sheet(reports: Sequence[Report], is_workbook: bool) -> list[list[str]]:
    """A row for each student. A workbook types its cells as text; a CSV file needs a quote mark."""
    rows = [["student", "passed", *(each.name for each in reports[0].requirements), "messages"]]
    for report in reports:
        failures = [f"{e.name}: {e.message}" for e in report.requirements if e.status == "failed"]
        name = report.student
        # A spreadsheet also turns a name such as 007 or 1-2 into a number or a date.
        if not is_workbook and re.match(r"[\s=+\-@]|[\d\W]+$", name):
            name = f"'{name}"
        statuses = [each.status for each in report.requirements]
        messages = "\n\n".join(failures)[:LONGEST_CELL]
        rows.append([name, "yes" if report.passed else "no", *statuses, messages])
    return rows
