"""Runs a chapter's code in IPython, as Jupyter's kernel does, but inside this process.

That needs no kernelspec, port or second interpreter, so it always uses the build's own environment.
"""

import base64
import io
import os
import textwrap
import traceback
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from yudo.errors import YudoError
from yudo.publishing.notebook import as_lines
from yudo.publishing.source import Line

type Output = dict[str, Any]


class _Recorder(DisplayPublisher):
    """Keeps what a cell prints and displays, in the order that it does so."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.printed = io.StringIO()
        self.outputs: list[Output] = []

    def keep_printed(self) -> None:
        if text := self.printed.getvalue():
            self.outputs.append({"output_type": "stream", "name": "stdout", "text": as_lines(text)})
        self.printed.seek(0)
        self.printed.truncate()

    def publish(self, data: dict[str, Any], metadata: Any = None, *_: Any, **__: Any) -> None:
        self.keep_printed()
        stored = {kind: _stored(value) for kind, value in data.items()}
        self.outputs.append({"output_type": "display_data", "data": stored, "metadata": metadata or {}})


class _LastValue(DisplayHook):
    """Displays the value that a cell ends with, where a terminal would print it after Out[1]."""

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        assert self.shell is not None
        recorder = self.shell.display_pub
        assert isinstance(recorder, _Recorder)
        recorder.publish(format_dict, md_dict)
        # Quarto drops the likes of [<Line2D>] only from an output of this type.
        recorder.outputs[-1] |= {"output_type": "execute_result", "execution_count": 1}


class _Kernel(InteractiveShell):
    def enable_gui(self, gui: Any = None) -> None:
        """There is no window to open."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Errors are reported by their line in the chapter."""

    showsyntaxerror = showtraceback


class Shell:
    def __init__(self) -> None:
        os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
        # Or Matplotlib writes the time into each figure.
        os.environ["SOURCE_DATE_EPOCH"] = "0"
        config = Config({"HistoryManager": {"enabled": False}, "InlineBackend": {"figure_formats": {"svg"}}})
        self.kernel = _Kernel.instance(config=config, display_pub_class=_Recorder, displayhook_class=_LastValue)
        self.styled = False

    def run(self, lines: list[Line]) -> tuple[str, list[Output]]:
        """The cell's source, and its outputs as a notebook holds them."""
        source = textwrap.dedent("\n".join(line.text for line in lines))
        options = {line.replace(" ", "") for line in source.splitlines() if line.startswith("#|")}
        if "#|eval:false" in options:
            return source, []
        if not self.styled and any(word in source for word in ("matplotlib", ".plot", ".hist(")):
            from yudo.figures.style import use_house_style

            use_house_style()
            self.styled = True
        recorder = self.kernel.display_pub
        assert isinstance(recorder, _Recorder)
        outputs = recorder.outputs = []
        with redirect_stdout(recorder.printed), redirect_stderr(io.StringIO()):
            done = self.kernel.run_cell(source, store_history=True)
        recorder.keep_printed()
        if (error := done.error_before_exec or done.error_in_exec) is not None:
            if "#|error:true" not in options:
                raise YudoError(f"{lines[_line_in_cell(error, source, len(lines))]}: {_described(error)}")
            outputs.append(
                {"output_type": "error", "ename": type(error).__name__, "evalue": str(error), "traceback": []}
            )
        return source, outputs

    def evaluate(self, expression: str, line: Line) -> Any:
        try:
            return eval(expression, self.kernel.user_ns)
        except Exception as error:
            raise YudoError(f"{line}: in `{expression}`: {_described(error)}") from None


def _stored(value: Any) -> Any:
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return as_lines(value) if isinstance(value, str) else value


def _line_in_cell(error: BaseException, source: str, count: int) -> int:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == "<module>"]
    number = frames[0].lineno if frames else getattr(error, "lineno", None)
    # IPython drops blank lines from the top of a cell.
    blank = source[: len(source) - len(source.lstrip())].count("\n")
    return min((number or 1) + blank, count) - 1


def _described(error: BaseException) -> str:
    if isinstance(error, YudoError):
        return str(error)
    message = error.msg if isinstance(error, SyntaxError) else error.args[0] if isinstance(error, KeyError) else error
    hint = (
        ". A chapter reads a file through data_file(), and lists it under `uses:`"
        if isinstance(error, FileNotFoundError)
        else ""
    )
    return f"{type(error).__name__}: {message}{hint}"
