"""`make wheel-check`: the built wheel works in an empty environment, away from the checkout.

Given a requirement, such as a git URL, it checks what that installs instead.
"""

import contextlib
import fcntl
import json
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
PATIENCE_SECONDS = 60
INSPECT = """
import json, workbench
from workbench.cli.demo import DEMOS
from workbench.tui.themes import load_themes
errors = []
print(json.dumps([workbench.__path__[0], sorted(load_themes(errors)), errors, list(DEMOS)]))
"""


def require(holds, otherwise):
    if not holds:
        sys.exit(f"wheel-check: {otherwise}")


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def check_files(package):
    """Exactly the files that git does not ignore are installed."""
    listing = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "workbench", "samples", "themes")
    names = [name for name in run(*listing, cwd=REPOSITORY).split("\0") if (REPOSITORY / name).is_file()]
    wanted = {
        name.removeprefix("workbench/") if name.startswith("workbench/") else f"_bundled/{name}" for name in names
    }
    found = {path.relative_to(package).as_posix() for path in package.rglob("*") if path.is_file()}
    require(found == wanted, f"missing: {sorted(wanted - found)}; not wanted: {sorted(found - wanted)}")
    print(f"{len(found)} files, and no others")


def check_demo(program, name, **options):
    """The app paints a verdict, and quits cleanly on q."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 140, 0, 0))
    app = subprocess.Popen([program, "demo", name], stdin=theirs, stdout=theirs, stderr=theirs, **options)
    os.close(theirs)
    screen, painted, deadline = b"", False, time.monotonic() + PATIENCE_SECONDS
    try:
        # Linux reports the end of a pseudo-terminal as an error.
        with contextlib.suppress(OSError):
            while time.monotonic() < deadline and app.poll() is None:
                if select.select([ours], [], [], 0.2)[0]:
                    screen += os.read(ours, 65536)
                    painted = b"\x1b[?1049h" in screen and b"PASS" in screen
                elif painted:
                    os.write(ours, b"q")
        with contextlib.suppress(subprocess.TimeoutExpired):
            app.wait(5)
    finally:
        app.kill()
        os.close(ours)
    require(painted and app.wait() == 0, f"demo {name} did not open and quit. Its last output: {screen[-2000:]!r}")
    print(f"demo {name} opens")


def main(scratch, requirement=None):
    pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
    if requirement is None:
        run(*pip, "wheel", "--no-deps", "--wheel-dir", scratch, REPOSITORY)
        (requirement,) = scratch.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", scratch / "venv")
    python = scratch / "venv/bin/python"
    run(*pip, "--python", python, "install", "--no-compile", requirement, cwd=scratch)
    (package,) = scratch.glob("venv/lib/*/site-packages/workbench")
    check_files(package)
    env = {
        "PATH": os.defpath,
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        "TERM": "xterm-256color",
        "LANG": "C.UTF-8",
    }
    loaded, themes, errors, demos = json.loads(run(python, "-c", INSPECT, cwd=scratch, env=env))
    require(package.samefile(loaded), f"the package came from {loaded}")
    wanted = sorted(path.stem for path in REPOSITORY.glob("themes/*.yml"))
    require(themes and themes == wanted and not errors, f"the themes are {themes}, not {wanted}: {errors}")
    print(f"themes load: {', '.join(themes)}")
    require(demos, "there are no demos")
    for name in demos:
        check_demo(python.with_name("workbench"), name, cwd=scratch, env=env, start_new_session=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), *sys.argv[1:])
