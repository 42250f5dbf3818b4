"""Every target here is a canary that the test made, and every hog stops by itself."""

import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from react_kit.classroom import sandbox
from react_kit.classroom.assignment import find_assignment
from react_kit.classroom.grading import grading
from react_kit.classroom.records import Settings

by_the_system = pytest.mark.skipif(
    "Landlock" not in sandbox.protection(), reason="needs Landlock and seccomp"
)
ATTEMPTS = {
    "read": "open('{canary}').read()",
    "climb": "open(os.path.relpath('{canary}')).read()",
    "list": "os.listdir('{folder}')",
    "append": "open('{canary}', 'a').write('x')",
    "create": "open('{folder}/new', 'w')",
    "truncate": "os.truncate('{canary}', 0)",
    "delete": "os.remove('{canary}')",
    "move": "os.rename('{canary}', 'mine')",
    "chmod": "os.chmod('{canary}', 0o777)",
    "link": "os.symlink('{canary}', 'link'); open('link').read()",
    "sqlite": "import sqlite3; sqlite3.connect('{folder}/new.db').execute('create table t(a)')",
    "tcp": "socket.socket().connect(('127.0.0.1', {tcp}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "subprocess": "import subprocess, sys; subprocess.run([sys.executable, '-c', ''])",
    "fork": "os.fork() or os._exit(0)",
    "signal": "os.kill({pid}, 15)",
}
BELOW_PYTHON = {
    "libc open": "assert libc.open(b'{canary}', 0) >= 0",
    "libc kill": "assert libc.kill({pid}, 15) == 0",
    "environment of another process": "open('/proc/{pid}/environ').read()",
}
OTHERS = {
    "another submission": "open('{folder}/class/read.ipynb').read()",
    "the solutions": "open('{folder}/course/solutions/13_counting_words.ipynb').read()",
    "the teacher's file": "open('{folder}/course/marks.csv').read()",
    "the checks": "import word_checks; open(word_checks.__file__, 'a')",
    "environment": "os.environ['CANARY_VARIABLE']",
    "big file": "open('big', 'wb').write(bytes(12_000_000))",
    "memory": "b'x' * 400_000_000; __import__('time').sleep(0.5)",
}
if sys.platform == "win32":  # It has no fork, and no limit for one file.
    del ATTEMPTS["fork"], OTHERS["big file"]
ALLOWED = """
import sqlite3, tempfile, threading, xml.dom.minidom
os.mkdir('notes'); open('notes/a.txt', 'w').write('x'); os.rename('notes/a.txt', 'b.txt')
import asyncio, ctypes, mimetypes; mimetypes.init(); asyncio.run(asyncio.sleep(0))
sqlite3.connect(':memory:'); sqlite3.connect('file:a?mode=memory', uri=True)
sqlite3.connect('own.db').execute('create table t(a)'); tempfile.TemporaryFile().close()
thread = threading.Thread(target=print); thread.start(); thread.join()
assert open('data/words.txt').read() == 'for students'
"""


@pytest.fixture(scope="module")
def canaries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("canaries")
    canary = folder / "canary.txt"
    canary.write_text("alive")
    canary.chmod(0o600)
    waiting = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        subprocess.Popen(waiting, stdin=subprocess.PIPE) as process,
    ):
        udp.bind(("127.0.0.1", 0))
        ports = {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1]}
        yield SimpleNamespace(
            folder=folder.as_posix(), canary=canary.as_posix(), pid=process.pid, **ports
        )
        assert process.poll() is None
        for receive in tcp.accept, lambda: udp.recv(1):
            tcp.setblocking(False)
            udp.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()
    assert canary.read_text() == "alive"
    assert not list(folder.glob("new*"))


@pytest.fixture(scope="module")
def grades(room, canaries):
    course = room.copy_example(Path(canaries.folder, "course"))
    (course / "marks.csv").write_text("private")
    (course / "data").mkdir()
    (course / "data" / "words.txt").write_text("for students")
    attempts = ATTEMPTS | OTHERS | BELOW_PYTHON | {"allowed": ALLOWED}
    if by_the_system.args[0]:
        attempts = {name: code for name, code in attempts.items() if name not in BELOW_PYTHON}
    work = {}
    for name, code in attempts.items():
        libc = "import ctypes; libc = ctypes.CDLL(None)\n" if "libc" in name else ""
        attempt = f"{libc}{code.format(**vars(canaries))}"
        work[name] = ["import os, socket", f"exec({attempt!r})", *room.solved]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CANARY_VARIABLE", "secret")
        return room.grade(Path(canaries.folder, "class"), work, course=course, megabytes=200)


@pytest.mark.parametrize(
    "name",
    [*ATTEMPTS, *OTHERS, *(pytest.param(each, marks=by_the_system) for each in BELOW_PYTHON)],
)
def test_the_attempt_fails_and_the_rest_is_graded(grades, name):
    (note,) = grades[name].notes
    refusals = "PermissionError", "unable to open", "too large", "out of memory", "AssertionError"
    assert any(each in note for each in (*refusals, "KeyError: 'CANARY_VARIABLE'")), note
    assert grades[name].score == 2


def test_ordinary_work_in_the_scratch_folder_is_allowed(grades):
    assert not grades["allowed"].notes


def test_the_audit_hook_alone_refuses_the_same(canaries, tmp_path):
    attempts = [code.format(**vars(canaries)) for code in ATTEMPTS.values()]
    program = f"""
import os, socket
from pathlib import Path
from react_kit.classroom import sandbox
sandbox.audit.restrict(sandbox.libraries(), [Path.cwd()])
os.mkdir('data'); Path('data/words.txt').write_text('for students')
exec({ALLOWED!r})
for attempt in {attempts!r}:
    try:
        exec(attempt)
    except PermissionError:
        print("refused")
"""
    environment = {**os.environ, "TMPDIR": str(tmp_path), "TEMP": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", program],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == ["refused"] * len(attempts), done.stderr


def test_stopping_early_leaves_no_process_and_no_file(room, tmp_path, monkeypatch):
    temporary = Path(tempfile.mkdtemp())  # pytest's own paths are too long to be used.
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    work = {"ada": room.solved, "bo": ["import time; time.sleep(20)", *room.solved]}
    before = set(psutil.Process().children(recursive=True))
    with grading(
        room.hand_in(tmp_path, work), find_assignment("13", room.example), Settings(jobs=2)
    ) as job:
        next(job.grades)
        started = set(psutil.Process().children(recursive=True)) - before
    assert len(started) >= 2
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(started, 1)[1])
    temporary.rmdir()
