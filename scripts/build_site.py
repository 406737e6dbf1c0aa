"""Build a static JupyterLite site in which each student's browser runs the lessons.

Usage: python scripts/build_site.py [FOLDER] [--no-solutions]   (needs the `site` extra, and npm)
"""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID, PYODIDE_VERSION

PROJECT = Path(__file__).resolve().parent.parent
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
KERNEL_NEEDS = ["micropip", "ipython", "jedi"]
# Listing these in Pyodide's lock file lets a plain `import` load them, with no %pip cell.
OURS = {"comm": [], "ipywidgets": ["comm", "ipython"], "tictactoe-widget": ["ipywidgets"]}
FIRST_LESSON = "lab/index.html?path=1-play.ipynb"
# For Node.js, in Pyodide's folder. Only the site's own Python can make bytecode that suits it.
IN_PYODIDE = """
const { loadPyodide } = await import("./pyodide.mjs");
const pyodide = await loadPyodide({ indexURL: process.cwd() });
pyodide.mountNodeFS("/site", ".");
pyodide.runPython((await import("node:fs")).readFileSync(process.argv[1], "utf8"));
"""


def run(*command: object, cwd: Path) -> None:
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nThis failed: {' '.join(map(str, command))}")


def plain(name: str) -> str:
    return name.lower().replace("_", "-")


def fetch_pyodide(folder: Path, scratch: Path) -> dict:
    """Put Python-for-the-browser in the folder, and return its lock file."""
    run(shutil.which("npm"), "pack", f"pyodide@{PYODIDE_VERSION}", cwd=scratch)
    with tarfile.open(scratch / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
        for name in PYODIDE_FILES:
            (folder / name).write_bytes(archive.extractfile(f"package/{name}").read())
        return json.load(archive.extractfile("package/pyodide-lock.json"))


def add_bytecode(folder: Path, lock: dict) -> None:
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))  # Pyodide needs one to start.
    script = Path(__file__).resolve().with_name("site_bytecode.py")
    run("node", "--input-type=module", "--eval", IN_PYODIDE, script, cwd=folder)


def add_wheels(folder: Path, lock: dict) -> None:
    """Put every wheel that the site needs in the folder, with a lock file of just those."""
    packages, wanted = {}, list(KERNEL_NEEDS)
    while wanted:
        name = plain(wanted.pop())
        packages[name] = lock["packages"][name]
        wanted += packages[name]["depends"]
    pins = [f"{name}=={package['version']}" for name, package in packages.items()]
    # The kernel half of ipywidgets must match the browser half, which comes from this Python.
    pins += [f"{name}=={version(name)}" for name in ("comm", "ipywidgets")]
    pip = sys.executable, "-m", "pip"
    python = "--python-version", lock["info"]["python"]
    run(*pip, "download", "--no-deps", "--only-binary=:all:", *python, *pins, cwd=folder)
    run(*pip, "wheel", "--no-deps", PROJECT, cwd=folder)
    add_bytecode(folder, lock)
    for wheel in folder.glob("*.whl"):
        module, release = wheel.name.split("-")[:2]
        name = plain(module)
        if name in OURS:
            packages[name] = {
                "name": name,
                "version": release,
                "imports": [module],
                "depends": OURS[name],
                "install_dir": "site",
                "package_type": "package",
            }
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[name] |= {"file_name": wheel.name, "sha256": digest, "unvendored_tests": False}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}))


def edit_page(page: Path, old: str, new: str) -> None:
    text = page.read_text("utf-8")
    if text.count(old) != 1:
        sys.exit(f"This JupyterLite's {page.name} does not have {old} once, as was expected.")
    page.write_text(text.replace(old, new), "utf-8")


def adapt_pages(site: Path) -> None:
    """The site's own address opens lesson 1, and a lesson fills a narrow screen."""
    # The rest of that page has to stay, since JupyterLite reads settings from it.
    to_the_lesson = f"location.replace({FIRST_LESSON!r});"
    edit_page(site / "index.html", "await import('./config-utils.js');", to_the_lesson)
    ours = Path(__file__).with_name("site_head.html").read_text("utf-8")
    edit_page(site / "lab" / "index.html", "</head>", f"{ours}</head>")


def build(site: Path, solutions: bool) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        pyodide = scratch / "static" / "pyodide"
        pyodide.mkdir(parents=True)
        add_wheels(pyodide, fetch_pyodide(pyodide, scratch))
        # Run in the clone, this copies its lessons and not those of an earlier install.
        copy = "lessons", scratch / "files", *([] if solutions else ["--no-solutions"])
        run(sys.executable, "-m", "tictactoe_widget", *copy, cwd=PROJECT)
        kernel = {"disablePyPIFallback": True}
        settings = {"litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel}}
        settings["exposeAppInBrowser"] = True  # For site_head.html.
        (scratch / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
        options = "--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"
        run(sys.executable, "-m", "jupyterlite_core", "build", *options, cwd=scratch)
        adapt_pages(scratch / "_output")
        shutil.copytree(scratch / "_output", site)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default="site", help="default: site")
    parser.add_argument("--no-solutions", action="store_true", help="leave out the solutions")
    options = parser.parse_args()
    if options.folder.exists():
        sys.exit(f"{options.folder} is already there. Remove it, or name another folder.")
    if not shutil.which("npm"):
        sys.exit("npm is needed, to fetch Python for the browser. It comes with Node.js.")
    build(options.folder, solutions=not options.no_solutions)
    print(f"Built {options.folder}. Put it on any static host, and send students its address.")


if __name__ == "__main__":
    main()
