"""A wheel of the running kit, made with no network: built from its source, or else repacked."""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from react_kit.course.copies import require_fresh

_PACKAGE = Path(__file__).resolve().parents[1]
_PROJECT = _PACKAGE.parent
_HAS_SOURCE = (_PROJECT / "pyproject.toml").is_file() and (_PROJECT / "notebooks").is_dir()
_BUILD = "import sys, setuptools.build_meta as backend; backend.build_wheel(sys.argv[1])"
_ZIP_EPOCH = "315532800"  # 1980, so that the same kit gives the same bytes.


def make_wheel(folder: Path) -> Path:
    """Write the kit's wheel into `folder`, and return its path."""
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        (_build if _HAS_SOURCE else _repack)(scratch)
        (wheel,) = scratch.glob("*.whl")
        folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.move(wheel, folder / wheel.name))


def license_text() -> str:
    if _HAS_SOURCE:
        return (_PROJECT / "LICENSE").read_text("utf-8")
    return metadata.distribution("react-kit").read_text("licenses/LICENSE") or ""


def _build(scratch: Path) -> None:
    for lesson in sorted(_PROJECT.glob("notebooks/[0-9]*.ipynb")):  # They all go in the wheel.
        require_fresh(lesson)
    # Left to itself, setuptools works in the checkout's build/, and packs whatever is left there.
    config = scratch / "setup.cfg"
    config.write_text(
        f"[build]\nbuild_base = {scratch / 'build'}\n[egg_info]\negg_base = {scratch}\n", "utf-8"
    )
    _run("-c", _BUILD, str(scratch), DIST_EXTRA_CONFIG=str(config))


def _repack(scratch: Path) -> None:
    installed, unpacked = metadata.distribution("react-kit"), scratch / "unpacked"
    litter = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(_PACKAGE, unpacked / "react_kit", ignore=litter)
    info = unpacked / f"react_kit-{installed.version}.dist-info"
    (info / "licenses").mkdir(parents=True)
    for name in "METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE":
        (info / name).write_bytes((installed.read_text(name) or "").encode())
    _run("-m", "wheel", "pack", str(unpacked), "--dest-dir", str(scratch))


def _run(*arguments: str, **variables: str) -> None:
    done = subprocess.run(
        [sys.executable, "-P", "-X", "utf8", *arguments],
        cwd=_PROJECT,
        env={**os.environ, "SOURCE_DATE_EPOCH": _ZIP_EPOCH, **variables},
        capture_output=True,
    )
    if done.returncode:
        cause = "\n".join(done.stderr.decode(errors="replace").strip().splitlines()[-3:])
        raise OSError(
            f"The kit's wheel could not be made:\n{cause}\n"
            f"If a tool is missing or old: {sys.executable} -m pip install -U setuptools wheel"
        )
