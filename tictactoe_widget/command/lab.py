"""Start JupyterLab on the lessons."""

import os
import sys
import webbrowser
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path


def why_lab_cannot_run() -> str:
    """One line on what is wrong with this environment, or "" if nothing is."""
    try:
        lab, widgets = (int(version(name).split(".")[0]) for name in ("jupyterlab", "ipywidgets"))
    except PackageNotFoundError as missing:
        return f"{missing.name} is not installed. Run: python -m pip install {missing.name}"
    if widgets < 8 and lab >= 4:
        return (
            f"ipywidgets {widgets} cannot draw in JupyterLab {lab}. "
            "Run: python -m pip install --upgrade ipywidgets"
        )
    return ""


def start_lab(folder: Path, first: str, options: list[str]) -> None:
    """Run JupyterLab until it is stopped. Its address and token are Jupyter's own defaults."""
    # Otherwise a "python3" kernel from some other environment can win, without this package.
    _put_first("JUPYTER_PATH", Path(sys.prefix, "share", "jupyter"))
    # These defaults keep Lab's news prompt off the lesson. A user's own settings still win.
    _put_first("JUPYTER_CONFIG_PATH", Path(__file__).with_name("config"))

    defaults = {
        "--ServerApp.root_dir": f"={folder.resolve()}",
        "--LabApp.default_url": f"=/lab/tree/{first}",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        defaults["--allow-root"] = ""
    if not _has_browser():
        defaults["--no-browser"] = ""
    given = {option.split("=")[0] for option in options}  # Jupyter refuses an option twice.
    ours = [name + value for name, value in defaults.items() if name not in given]

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([*ours, *options])


def _put_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


def _has_browser() -> bool:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ):
        return False  # Python would settle for a text browser, which cannot show Lab.
    try:
        return bool(webbrowser.get())
    except webbrowser.Error:
        return False
