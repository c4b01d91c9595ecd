"""Builds dist/Ansage-Setup.exe, on Windows or on Debian under Wine. See docs/building.md."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent
WORK, DIST = Path("build", "windows"), Path("dist", "windows")


def run(*command: str | Path) -> None:
    if status := subprocess.call(command):
        raise SystemExit(f"{Path(command[0]).name} failed with status {status}.")


def find_nsis() -> str:
    # Its installer for Windows leaves the PATH alone.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise SystemExit('NSIS is missing. See "The Windows installer" in docs/building.md.')


def windows_python() -> list[str | Path]:
    """The command for a Windows Python that has this checkout and PyInstaller installed."""
    if sys.platform == "win32":
        venv.create(WORK / "venv", with_pip=True)
        python = WORK / "venv" / "Scripts" / "python.exe"
        run(python, "-m", "pip", "install", "-q", ".[standalone]")
        return [python]
    run(HERE / "wine.sh", "prepare")
    return [HERE / "wine.sh", "python"]


def main() -> None:
    os.chdir(CHECKOUT)
    nsis, setup = find_nsis(), CHECKOUT / "dist" / "Ansage-Setup.exe"
    places = "--workpath", WORK, "--distpath", DIST
    spec = HERE.relative_to(CHECKOUT) / "ansage.spec"
    run(*windows_python(), "-m", "PyInstaller", "-y", "--log-level=WARN", *places, spec)
    values = {
        "VERSION": tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["version"],
        "FOLDER": CHECKOUT / DIST / "Ansage",
        "ICON": CHECKOUT / WORK / "ansage" / "ansage.ico",
        "SETUP": setup,
    }
    defines = (f"-D{name}={value}" for name, value in values.items())
    run(nsis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "ansage.nsi")
    print(setup)


if __name__ == "__main__":
    main()
