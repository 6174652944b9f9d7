"""IPython, which runs cells at build time. Only a lesson that has cells imports this."""

import ast
import sys
import warnings
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.profiledir import ProfileDir
from IPython.utils.text import SList
from traitlets.config import Config

from site_builder.worker.kernel.outputs import Outputs, current, is_worth_showing, showing_in
from site_builder.worker.patches import after_import
from site_builder.worker.show import WIDGET, Bundle, Output, own_bundle, richest

_SCRIPTS = ("bash", "cmd", "perl", "pypy", "python", "python2", "python3", "ruby", "script", "sh")
_INSTALLERS = ("conda", "mamba", "micromamba", "pip", "uv")


class _Compiler(CachingCompiler):
    """A cell is compiled at its own lines of the lesson, where tracebacks then show it."""

    file, lines_above = "", 0

    def cache(self, *_: Any, **__: Any) -> str:
        return self.file

    def ast_parse(self, source: str, filename: str = "<unknown>", symbol: str = "exec") -> ast.AST:
        padding = "\n" * self.lines_above * (filename == self.file)
        return super().ast_parse(padding + source, filename, symbol)


class _Formatter(DisplayFormatter):
    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> Any:
        if isinstance(obj, getattr(sys.modules.get("ipywidgets"), "Widget", ())):
            widgets = Shell.instance().widgets
            widgets.append(obj)
            return {WIDGET: str(len(widgets) - 1)}, {}
        own = own_bundle(obj)
        return (own, {}) if own else super().format(obj, include, exclude)


def _output(bundle: Bundle, metadata: Any) -> Output:
    if WIDGET in bundle:
        return Output(WIDGET, bundle[WIDGET])
    return richest(bundle, metadata) or Output("text/plain", "")


class _Publisher(DisplayPublisher):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._places: dict[str, list[list[Output]]] = {}

    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        output, name = _output(data, metadata), (options.get("transient") or {}).get("display_id")
        places = self._places.setdefault(name, []) if name else []
        for place in places:
            place[:] = [output]
        if not options.get("update"):
            places.append(current().add(output))

    def clear_output(self, wait: bool = False) -> None:
        current().clear(wait=wait)


class _LastValue(DisplayHook):
    def write_output_prompt(self) -> None: ...

    def finish_displayhook(self) -> None:
        self._is_active = False

    def compute_format_data(self, result: object) -> Any:
        return super().compute_format_data(result) if is_worth_showing(result) else ({}, {})

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        current().add(_output(format_dict, md_dict))

    def log_output(self, format_dict: Any) -> None: ...


class Shell(InteractiveShell):
    compile: _Compiler
    configurables: list[Any]
    widgets: list[Any]
    shell_lines: set[int]
    """Those of the last cell, which were not run."""

    def init_ipython_dir(self, ipython_dir: Any) -> None:
        """It reads none of the author's settings, and keeps no history."""

    def init_profile_dir(self, profile_dir: Any) -> None:
        self.profile_dir = ProfileDir()

    def init_virtualenv(self) -> None: ...

    def init_history(self) -> None:
        self.config.HistoryManager.hist_file = ":memory:"
        super().init_history()

    def init_display_formatter(self) -> None:
        self.display_formatter = _Formatter(parent=self)
        self.configurables.append(self.display_formatter)

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        return None, "inline"  # Plots always come through our own backend.

    def enable_gui(self, gui: Any = None) -> None: ...

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """`run_block` raises it instead."""

    showsyntaxerror = showindentationerror = showtraceback

    def system(self, *_: Any, **__: Any) -> None:
        frame: Any = sys._getframe()
        while frame.f_back and frame.f_code.co_filename != self.compile.file:
            frame = frame.f_back
        self.shell_lines.add(frame.f_lineno)

    system_piped = system_raw = system

    def getoutput(self, *_: Any, **__: Any) -> SList:
        self.system()
        return SList()

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name not in _SCRIPTS:
            return super().run_cell_magic(magic_name, line, cell)
        self.system()
        return None

    def run_block(self, source: str, file: str, line: int, outputs: Outputs) -> None:
        blank = source[: len(source) - len(source.lstrip())].count("\n")  # IPython drops these.
        self.compile.file, self.compile.lines_above = file, line - 1 + blank
        self.shell_lines.clear()
        with showing_in(outputs):
            self.run_cell(source, store_history=True).raise_error()


def _hold_outputs(ipywidgets: Any) -> None:
    """What is shown inside an `Output` is the widget's, as with `interact`'s first call."""
    held: list[Any] = []

    def enter(_: object) -> None:
        held.append(showing_in(Outputs()))
        held[-1].__enter__()

    def leave(*_: object) -> None:
        held.pop().__exit__(None, None, None)

    ipywidgets.Output.__enter__, ipywidgets.Output.__exit__ = enter, leave


def start_shell() -> Shell:
    """On the names of `__main__`."""
    shell: Shell = Shell.instance(
        user_module=sys.modules["__main__"],
        config=Config({"HistoryManager": {"enabled": False}}),
        compiler_class=_Compiler,
        display_pub_class=_Publisher,
        displayhook_class=_LastValue,
    )
    shell.widgets, shell.shell_lines = [], set()
    shell.set_hook("show_in_pager", lambda *_, **__: None)  # Jupyter keeps no help in a notebook.
    warnings.filterwarnings("ignore", "To exit: use")
    after_import("ipywidgets", _hold_outputs)
    for name in _INSTALLERS:
        shell.register_magic_function(lambda _: shell.system(), "line", name)
    return shell


def as_python(source: str) -> str:
    """Its magics become calls, line for line."""
    from IPython.core.inputtransformer2 import TransformerManager

    blank = source[: len(source) - len(source.lstrip())].count("\n")
    return "\n" * blank + str(TransformerManager().transform_cell(source))
