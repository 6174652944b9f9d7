#!/usr/bin/env python3
"""Sets up whatever is missing, then serves, tests or measures. Needs only Python 3.11 or later."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Tokenlore needs Python 3.11 or later.")

sys.dont_write_bytecode = True

from tools import build_theme  # noqa: E402

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
LOCK = ROOT / "requirements.lock"
GALLERY = ROOT / "docs/gallery"
LOWEST = ROOT / ".cache/lowest"
NODE_TOOLS = ROOT / "tools/node_modules"
HEADLESS_SHELL = "chromium-headless-shell"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
OTHER_BROWSERS = {
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}


def run(*command: object) -> bool:
    return subprocess.run([str(part) for part in command], cwd=ROOT, check=False).returncode == 0


def need(what: str, *command: object) -> None:
    print(f"Setting up: {what}", file=sys.stderr, flush=True)
    if not run(*command):
        sys.exit(f"Could not set up {what}; the cause is above.")


def set_up(extra: str) -> None:
    """`extra` names the optional dependencies that are wanted, if any."""
    if not PYTHON.exists():
        need("a virtual environment", sys.executable, "-m", "venv", VENV)
    install = (PYTHON, "-m", "pip", "install", "--quiet")
    stamp = VENV / f".installed-{extra}"
    fingerprint = build_theme.digest([ROOT / "pyproject.toml", LOCK]) + str(ROOT)
    if not build_theme.is_current(stamp, fingerprint):
        need(
            "Python packages and the theme, which takes a minute",
            *install,
            "--constraint",
            LOCK.name,
            "--editable",
            f".[{extra}]" if extra else ".",
        )
        stamp.write_text(fingerprint)
    os.environ["PATH"] += os.pathsep + str(SCRIPTS)
    if not shutil.which("npm"):
        need("Node", *install, build_theme.NODE_REQUIREMENT)
    if not run(PYTHON, "tools/build_theme.py"):
        sys.exit("Could not build the theme; the cause is above.")
    if extra == "dev":
        build_theme.install_packages(ROOT / "theme")
        build_theme.install_packages(ROOT / "tools")
        find_chromium()


def install_lowest() -> None:
    """Each runtime dependency at its lower bound, in a folder that can go before `.venv`'s."""
    import tomllib  # Here, so that an older Python gets as far as the message above.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    oldest = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
    stamp, fingerprint = LOWEST / ".installed", " ".join([sys.version, *oldest])
    if not build_theme.is_current(stamp, fingerprint):
        shutil.rmtree(LOWEST, ignore_errors=True)
        install = (PYTHON, "-m", "pip", "install", "--quiet", "--no-warn-conflicts")
        need("the oldest packages that we allow", *install, "--target", LOWEST, *oldest)
        stamp.write_text(fingerprint)


def install_from_debian(*packages: str) -> bool:
    """Only as root, as in a container: this never asks for a password."""
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return False
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    return run("apt-get", "update", "-qq") and run("apt-get", "install", "-qq", "-y", *packages)


def find_chromium() -> None:
    """The headless shell is best, since it opens a fresh profile in a third of the time."""
    if os.environ.get("TOKENLORE_CHROMIUM") or shutil.which(HEADLESS_SHELL):
        return
    if install_from_debian(HEADLESS_SHELL) or any(map(shutil.which, CHROMIUM_NAMES)):
        return
    playwright_has_one = (
        "import os; from playwright.sync_api import sync_playwright\n"
        "with sync_playwright() as p: found = os.path.exists(p.chromium.executable_path)\n"
        "raise SystemExit(not found)"
    )
    if not run(PYTHON, "-c", playwright_has_one):
        what = "Chromium (TOKENLORE_CHROMIUM can name one that you have)"
        need(what, PYTHON, "-m", "playwright", "install", "chromium")


def test(*, full: bool, lowest: bool, extra: list[str]) -> bool:
    if full and (
        missing := [one for name, one in OTHER_BROWSERS.items() if not shutil.which(name)]
    ):
        install_from_debian(*missing)
    os.environ["PYTHONPATH"] = os.pathsep.join([str(ROOT), str(ROOT / "content")])
    linters: dict[str, tuple[object, ...]] = {
        "ruff check": (SCRIPTS / "ruff", "check"),
        "ruff format": (SCRIPTS / "ruff", "format", "--check"),
        "mypy": (SCRIPTS / "mypy",),
        # Apart, since its figures are a package of the same name as the course's.
        "mypy on the gallery": (SCRIPTS / "mypy", "--config-file", "docs/gallery/.mypy.ini"),
        "import-linter": (SCRIPTS / "lint-imports",),
        "Biome": ("node", NODE_TOOLS / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings"),
        "tsc": ("node", NODE_TOOLS / "typescript/bin/tsc", "--project", "theme"),
    }
    failed = [] if extra else [name for name, command in linters.items() if not run(*command)]
    del os.environ["PYTHONPATH"]
    if lowest:
        install_lowest()
        os.environ["PYTHONPATH"] = str(LOWEST)
        extra = ["-p", "no:platformdirs", *extra]  # The newer one's plugin, which the older lacks.
    # The tests start hundreds of Pythons, which may be set to keep no bytecode.
    run(PYTHON, "-m", "compileall", "-q", "-x", "starter", "bpe", "site_builder")
    workers = ("-n", min(os.cpu_count() or 1, 4), "--dist", "loadfile")
    if not run(PYTHON, "-m", "pytest", "-q", *workers, *(("-m", "") if full else ()), *extra):
        failed.append("pytest")
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return not failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve the course, as `tokenlore serve` does")
    serve.add_argument("site", nargs="?", default=ROOT / "content", help="another site's folder")
    serve.add_argument("--port", help="(default: the first free one from 8000)")
    checks = commands.add_parser("test", help="run every check; further arguments go to pytest")
    checks.add_argument("--full", action="store_true", help="add long sweeps, Firefox and WebKit")
    checks.add_argument("--lowest", action="store_true", help="use the oldest dependencies allowed")
    commands.add_parser("bench", help="run the benchmarks, or those named")
    arguments, extra = parser.parse_known_args()
    is_gallery = arguments.command == "serve" and Path(arguments.site).resolve() == GALLERY
    set_up("dev" if arguments.command != "serve" else "gallery" * is_gallery)
    if arguments.command == "serve":
        port = ["--port", arguments.port] if arguments.port else []
        command = [str(PYTHON), "-m", "site_builder", "serve", str(arguments.site), *port, *extra]
        if os.name == "posix":
            os.execv(PYTHON, command)  # So that a signal reaches the server itself.
        sys.exit(subprocess.call(command))
    started = time.monotonic()
    if arguments.command == "test":
        passed = test(full=arguments.full, lowest=arguments.lowest, extra=extra)
    else:
        passed = run(PYTHON, "-m", "tests.benchmarks", *extra)
    print(f"Took {time.monotonic() - started:.0f} s", file=sys.stderr)
    sys.exit(not passed)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Could not set up the theme: {error}")
