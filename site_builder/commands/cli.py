"""The `tokenlore` command."""

import gc
import io
import shlex
import sys
from collections.abc import Collection
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from site_builder.build import Builder
from site_builder.bundled import COURSE
from site_builder.commands.new_site import new_site
from site_builder.commands.progress import showing_progress
from site_builder.mistakes import NOWHERE, BuildError, Mistake
from site_builder.reading.files import BOOK_MARKERS, LESSON_SUFFIXES, is_site
from site_builder.site import Site
from site_builder.writers import disk
from site_builder.writers.pages import site_files
from site_builder.writers.single_file import single_file
from site_builder.writers.worksheet import worksheet

app = typer.Typer(
    help="Turn a folder of Markdown and Python into explorable explanations.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Its boxes show each flag as taking a `<bool>`.
)

SiteFolder = Annotated[
    Path | None,
    typer.Argument(help="The site's folder. Default: this one, or the course if this is no site."),
]

NoCache = Annotated[bool, typer.Option("--no-cache", help="Run every lesson again.")]
NoRun = Annotated[bool, typer.Option("--no-run", help="Show code cells without running them.")]
Strict = Annotated[bool, typer.Option("--strict", help="Fail if there is a warning.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"tokenlore {version('tokenlore')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def _site_folder(given: Path | None) -> Path:
    if given and given.is_symlink() and not given.exists():
        raise NOWHERE.error(f"{given} is a link that leads to no folder.")
    if given or is_site(Path()):
        return given or Path()
    if around := next((one for one in Path.cwd().parents if (one / "site.toml").is_file()), None):
        raise NOWHERE.error(f"This folder is inside the site {around}. Run the command there.")
    nearby = [shlex.quote(str(one.parent)) for one in sorted(Path().glob("*/site.toml"))]
    print(
        "This folder has no site.toml and no lesson, so this is the course that comes with "
        "Tokenlore. For your own site, name its folder after the command"
        + (f": {' or '.join(nearby)}." if nearby else "."),
        file=sys.stderr,
    )
    return COURSE


def _around(lesson: Path) -> tuple[Path, str, list[str]]:
    """A lesson's site and its page there, or else its folder and its name as a lone one."""
    if not lesson.is_file():
        raise NOWHERE.error(f"There is no file {lesson}.")
    lesson = lesson.parent.resolve() / lesson.name
    for folder in lesson.parents:
        if any((folder / name).is_file() for name in ("site.toml", *BOOK_MARKERS)):
            return folder, "", [lesson.relative_to(folder).as_posix()]
    return lesson.parent, lesson.name, [lesson.name]


def _of_the_course(given: Path | None, folder: Path) -> str:
    """For a command's last line, which is often the only one read."""
    return " (Tokenlore's own course)" if not given and folder == COURSE else ""


def _warn(warnings: Collection[Mistake], *, strict: bool) -> None:
    for warning in warnings:
        print(warning, file=sys.stderr)
    if strict and warnings:
        raise NOWHERE.error("Nothing was written, since --strict allows no warning.")


def _built(builder: Builder, *, strict: bool) -> Site:
    try:
        with showing_progress() as watch:
            site = builder.build(watch)
    except BaseException:
        _warn(builder.warnings, strict=False)
        raise
    _warn(builder.warnings, strict=strict)
    return site


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    course: Annotated[bool, typer.Option("--course", help="Copy the course instead.")] = False,
) -> None:
    """Start a site."""
    advice = new_site(folder, course=course)
    print(f"Made the site. See it with: tokenlore serve {shlex.quote(str(folder))}")
    print(advice)


@app.command()
def add(
    package: Annotated[str, typer.Argument(help="Its name for pip, such as contourpy.")],
    site: Annotated[Path, typer.Argument(help="The site's folder.")] = Path(),
    source: Annotated[
        str,
        typer.Option("--from", metavar="URL|DIR", help="A copy of Pyodide's own distribution."),
    ] = "",
) -> None:
    """Fetch a package for the browser into wheels/, and list it in site.toml."""
    from site_builder.commands.add_package import add_package  # A build never loads it.

    if not (site.is_dir() and is_site(site)):
        raise NOWHERE.error(f"{site.resolve()} is not a site. Name its folder after the package.")
    for line in add_package(package, site, source):
        print(line)


@app.command()
def build(
    site: SiteFolder = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="Default: SITE/_site.")
    ] = None,
    no_cache: NoCache = False,
    no_run: NoRun = False,
    strict: Strict = False,
) -> None:
    """Write the site as a folder for any static host."""
    builder = Builder(_site_folder(site), cached=not no_cache, runs_cells=not no_run)
    output = output or (site or Path()) / "_site"
    disk.check_output_folder(output, builder.folder)
    built = _built(builder, strict=strict)
    disk.write_folder(site_files(built), output, builder.folder)
    count, whose = len(built.lessons), _of_the_course(site, builder.folder)
    print(f"Built {count:,} page{'s' * (count != 1)} in {output}{whose}")


@app.command()
def export(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.html")],
    site: Annotated[
        Path | None,
        typer.Argument(help="The site's folder, or one lesson or notebook. Default: as for build."),
    ] = None,
    page: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A lesson (may be repeated), or one figure as embed/NAME."
        ),
    ] = None,
    as_worksheet: Annotated[
        bool, typer.Option("--worksheet", help="Only the quizzes and exercises, to print.")
    ] = False,
    key: Annotated[bool, typer.Option("--key", help="The worksheet with its answers.")] = False,
    seed: Annotated[
        int,
        typer.Option(metavar="N", min=0, help="Draw the random questions anew. The site has 0."),
    ] = 0,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file that is not an earlier export.")
    ] = False,
    no_cache: NoCache = False,
    no_run: NoRun = False,
    strict: Strict = False,
) -> None:
    """Write a site or a lesson as one HTML file that works offline, or as a worksheet."""
    folder, lone, pages = _site_folder(site), "", page or []
    if folder.suffix.lower() in LESSON_SUFFIXES and not folder.is_dir():
        folder, lone, own_page = _around(folder)
        pages = pages or own_page
    builder = Builder(
        folder,
        lone=lone,
        cached=not no_cache,
        runs_cells=not no_run,
        seed=seed,
        purpose="paper" if as_worksheet or key else "site",
    )
    disk.check_output_file(output, builder.folder, force=force)
    built = _built(builder, strict=strict)
    if as_worksheet or key:
        content, lessons, warnings = worksheet(built, pages, key=key, seed=seed)
        _warn(warnings, strict=strict)
        if seed and not any(lesson.draws_at_random for lesson in lessons):
            print(
                "No lesson on this sheet draws at random, so every seed gives the same questions.",
                file=sys.stderr,
            )
    else:
        content = single_file(built, *pages)
    disk.write_file(content, output, builder.folder, force=force)
    print(f"Wrote {output} ({len(content) / 1e6:.1f} MB){_of_the_course(site, builder.folder)}")


@app.command()
def results(
    site: Annotated[Path, typer.Argument(help="The site's folder.")],
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Files of “Download my work”, or folders of them."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.csv")] = Path(
        "results.csv"
    ),
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="For an Excel that writes decimals with a comma.")
    ] = False,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, help="The seed of the export that the class used.")
    ] = 0,
    force: Annotated[bool, typer.Option("--force", help="Replace the table if it exists.")] = False,
) -> None:
    """Mark a class's downloaded work, and write it as one table."""
    from site_builder.commands.results import table  # Here, so that a build never loads it.

    if not (site.is_dir() and is_site(site)):
        raise NOWHERE.error(f"{site} is not a site. Name the site's folder before the files.")
    table.check_results_file(output, force=force)
    built = _built(Builder(site, seed=seed), strict=False)
    warn = partial(print, file=sys.stderr)
    print(*table.write_results(built, files, output, ";" if semicolons else ",", warn), sep="\n")


@app.command()
def serve(
    site: SiteFolder = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: the first free one from 8000.")
    ] = None,
    no_cache: NoCache = False,
    no_run: NoRun = False,
) -> None:
    """Show the site on this machine, and rebuild it on every save."""
    from site_builder.commands.preview.serve import serve_site  # A build never loads it.

    folder = _site_folder(site)
    serve_site(Builder(folder, cached=not no_cache, runs_cells=not no_run, purpose="preview"), port)


def main() -> None:
    gc.freeze()  # A build makes many objects and few cycles, so collecting often wastes time.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack a path's letters.
    try:
        app(prog_name="tokenlore")
    except BuildError as error:
        sys.exit(str(error))
    finally:
        gc.freeze()  # Or Python would walk through the whole site on its way out.
