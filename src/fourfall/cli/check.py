"""`fourfall check`: what is wrong with a student's Board, Grid or Date."""

from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

import click

from fourfall.cli.output import check_output, json_option, print_json, wants_colour

if TYPE_CHECKING:
    from fourfall.checking.checker import Report

MARKS = {"passed": (":)", "green"), "failed": (":(", "red"), "skipped": (":|", "yellow")}


@click.command("check")
@click.argument("assignment", type=click.Choice(["board", "grid", "date"], case_sensitive=False))
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@json_option
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a .csv or .xlsx sheet, with a row for each student.",
)
def command(assignment: str, paths: tuple[Path, ...], as_json: bool, output: Path | None) -> None:
    """Check a student's work, or a class's, in Python or Java.

    PATH is a file, a student's folder, or a folder or zip archive with an entry for each student.
    The work runs with your own rights, so check only code that you would run yourself.
    """
    from fourfall.checking.checker import check_all, sheet
    from fourfall.checking.submissions import find_submissions

    if output:
        _approve(output)
    submissions = [each for path in paths for each in find_submissions(path, assignment)]
    reports = []
    for report in check_all(submissions, assignment):
        reports.append(report)
        if as_json:
            requirements = [each._asdict() for each in report.requirements]
            print_json(
                {"student": report.student, "passed": report.passed, "requirements": requirements}
            )
        else:
            _print_report(report)
    passed = sum(report.passed for report in reports)
    if len(reports) > 1 and not as_json:
        print(f"{passed} of {len(reports)} students passed.")
    if output:
        from fourfall.tables.writing import write_rows

        write_rows(output, sheet(reports, output.suffix.lower() == ".xlsx"))
    if passed < len(reports):
        raise click.exceptions.Exit(1)


def _approve(output: Path) -> None:
    """Before the class is checked, so that the wait is not wasted."""
    if output.suffix.lower() not in (".csv", ".xlsx"):
        raise ValueError("the output's name must end in .csv or .xlsx")
    check_output(output)


def _print_report(report: "Report") -> None:
    print(f"{report.student}: {'passed' if report.passed else 'failed'}")
    for name, status, message in report.requirements:
        mark, colour = MARKS[status]
        click.secho(f"{mark} {name}", fg=colour, color=wants_colour())
        if message:
            print(indent(message, "    "))
    print(flush=True)
