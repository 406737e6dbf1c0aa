"""Install from scratch, as a teacher would, and play on the result."""

import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from lab import Notebook, serve
from playwright.sync_api import expect

PROJECT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "--no-deps", PROJECT], cwd=folder, check=True
    )
    return next(folder.glob("*.whl"))


def test_the_wheel_has_the_package_and_the_lessons_and_nothing_else(wheel):
    tracked = subprocess.check_output(["git", "ls-files"], cwd=PROJECT, text=True).split()
    expected = {name for name in tracked if name.startswith("tictactoe_widget/")}
    expected |= {f"tictactoe_widget/{name}" for name in tracked if name.startswith("notebooks/")}
    shipped = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert shipped == expected and "tictactoe_widget/py.typed" in shipped


def test_a_clean_install_opens_the_lessons_from_a_wheel_and_from_git(wheel, tmp_path, page):
    venv.create(env := tmp_path / "env", with_pip=True)
    # uv fetches what the wheel asks for in a tenth of pip's time. pip installs the package itself.
    uv = sys.executable, "-m", "uv", "pip"
    subprocess.run([*uv, "install", "--quiet", "--python", env, wheel], check=True)
    subprocess.run([*uv, "uninstall", "--python", env, "tictactoe_widget"], check=True)
    pip = env / "bin/pip", "--quiet"
    for name, source in {"wheel": wheel, "git": f"git+{PROJECT.as_uri()}"}.items():
        subprocess.run([*pip, "install", "--no-compile", source], check=True)
        with serve(tmp_path / name, [env / "bin/tictactoe"]) as address:
            notebook = Notebook(page, address)
            notebook.view(0).beat_classic()
            where = notebook.run(0, "import tictactoe_widget; tictactoe_widget.__file__")
            expect(where).to_contain_text(str(env))
        copied = {each.name for each in (tmp_path / name / "tictactoe-lessons").glob("[!.]*")}
        assert copied == {each.name for each in PROJECT.glob("notebooks/[!._]*")}
        subprocess.run([*pip, "uninstall", "--yes", "tictactoe_widget"], check=True)
