"""Runs one script on input after input. ../mod.rs has the protocol.

Each input gets fresh globals and streams. If FIREDRILL_WARM is `fork:FILTER`, it
also gets a process of its own, which that seccomp filter keeps from forking again.
"""

from __future__ import annotations

import _ast
import atexit
import builtins
import gc
import io
import os
import sys

MODE, _, FILTER = os.environ.pop("FIREDRILL_WARM").partition(":")
SCRIPT = sys.argv[1]
FOLDER = os.path.dirname(os.path.realpath(SCRIPT))
STREAMS = [os.dup(fd) for fd in range(3)]
NOWHERE = os.open(os.devnull, os.O_WRONLY)
Module = type(sys)
real_exit, set_real_limit = os._exit, sys.setrecursionlimit
# How many frames of ours lie below the script's.
depth = 0
abrupt_codes: list[int] = []


def exit_abruptly(code: int) -> None:
    """Stands for os._exit: nothing that is printed from here on counts."""
    abrupt_codes.append(code)
    os.dup2(NOWHERE, 1)
    os.dup2(NOWHERE, 2)
    raise SystemExit


def set_limit(limit: int) -> None:
    set_real_limit(min(limit + depth, 2**31 - 1))


def is_users(name: str) -> bool:
    path = os.path.join(FOLDER, name.partition(".")[0])
    return os.path.exists(path + ".py") or os.path.isdir(path)


def import_libraries(tree: _ast.AST) -> list[object]:
    """Imports what the script imports at its top, and returns those modules."""
    names: list[str] = []
    for node in getattr(tree, "body", []):
        if isinstance(node, _ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, _ast.ImportFrom) and node.module:
            names.append(node.module)
    return [__import__(name) for name in names if not is_users(name)]


def execute(code: object, names: dict[str, object]) -> int:
    """The exit code that the interpreter would give."""
    try:
        # A plain call stops counting against the recursion limit once it is optimized.
        exec(*(code, names))  # type: ignore[arg-type]  # noqa: S102
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:  # noqa: BLE001
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        return 1
    return 0


def run(code: object, arguments: list[str]) -> int:
    for fd, copy in enumerate(STREAMS):
        os.dup2(copy, fd)
    stdin = io.BufferedReader(io.FileIO(0, "r", False))
    stdout = io.BufferedWriter(io.FileIO(1, "w", False))
    stderr = io.BufferedWriter(io.FileIO(2, "w", False))
    streams = (
        io.TextIOWrapper(stdin, "utf-8", "surrogateescape", "\n"),
        io.TextIOWrapper(stdout, "utf-8", "surrogateescape", "\n"),
        io.TextIOWrapper(stderr, "utf-8", "backslashreplace", "\n", True),
    )
    sys.stdin, sys.stdout, sys.stderr = streams
    sys.__stdin__, sys.__stdout__, sys.__stderr__ = streams  # type: ignore[misc]
    sys.argv = [SCRIPT, *arguments]
    main = sys.modules["__main__"] = Module("__main__")
    vars(main).update(__file__=SCRIPT, __builtins__=builtins, __annotations__={})

    status = execute(code, vars(main))

    if "threading" in sys.modules:
        threading = sys.modules["threading"]
        while waited := [t for t in threading.enumerate()[1:] if not t.daemon]:
            waited[0].join()
    atexit._run_exitfuncs()
    atexit._clear()
    for stream in sys.stdout, sys.stderr, *streams[1:]:
        try:
            stream.flush()
        except ValueError:
            pass  # The script closed it.
    # Files that the script left open are written as they are freed.
    vars(sys).update(stdin=None, stdout=None, stderr=None)
    vars(main).clear()
    gc.collect()
    return (abrupt_codes[0] if abrupt_codes else status) & 0xFF


def measure_depth() -> int:
    """How much sooner than in a process of its own a script would hit the limit."""
    probe = """
def deepest(n):
    try: return deepest(n + 1)
    except RecursionError: return n
import sys; sys.exit(sys.getrecursionlimit() - deepest(2))"""
    return run(compile(probe, "", "exec"), [])


class Reused:
    """Runs each input in this process, and then undoes what scripts tend to change."""

    def __init__(self, libraries: list[object]) -> None:
        os._exit = exit_abruptly  # type: ignore[assignment]
        modules = {builtins, os, *libraries} - {sys}
        self.contents = [(vars(module), vars(module).copy()) for module in modules]
        self.sys = vars(sys).copy()
        self.path = sys.path[:]
        self.modules = set(sys.modules)
        # Python has had this limit since 3.11.
        self.digits = getattr(sys, "get_int_max_str_digits", int)()

    def run(self, code: object, arguments: list[str]) -> int:
        status = run(code, arguments)
        vars(sys).update(self.sys)
        for names, saved in self.contents:
            if names != saved:
                names.update(saved)
        if len(sys.modules) != len(self.modules):
            for name in filter(is_users, set(sys.modules) - self.modules):
                del sys.modules[name]
            self.modules = set(sys.modules)
            gc.collect()
            gc.freeze()
        if "decimal" in sys.modules:
            sys.modules["decimal"].setcontext(sys.modules["decimal"].Context())
        sys.path[:] = self.path
        abrupt_codes.clear()
        set_limit(1000)
        if self.digits:
            sys.set_int_max_str_digits(self.digits)
        return status


class Forked:
    """Runs each input in a copy of this process."""

    def __init__(self) -> None:
        import ctypes

        rules = bytes.fromhex(FILTER)
        self.rules = ctypes.create_string_buffer(rules)
        self.filter = (ctypes.c_size_t * 2)(len(rules) // 8, ctypes.addressof(self.rules))
        self.prctl = ctypes.CDLL(None).prctl

    def run(self, code: object, arguments: list[str]) -> int:
        child = os.fork()
        if child == 0:
            try:
                # PR_SET_SECCOMP, SECCOMP_MODE_FILTER
                if not FILTER or self.prctl(22, 2, self.filter) == 0:
                    real_exit(run(code, arguments))
            finally:
                os.abort()
        status = os.waitpid(child, 0)[1]
        if not os.WIFEXITED(status) or os.listdir():
            real_exit(1)
        return os.WEXITSTATUS(status)


sys.path[0] = FOLDER
with open(SCRIPT, "rb") as source:
    TEXT = source.read()
CODE = compile(TEXT, SCRIPT, "exec", dont_inherit=True)
depth = measure_depth()
sys.setrecursionlimit = set_limit
set_limit(1000)
LIBRARIES = import_libraries(compile(TEXT, SCRIPT, "exec", _ast.PyCF_ONLY_AST))
WAY = Forked() if MODE == "fork" else Reused(LIBRARIES)
# Collections then look only at what the script has made.
gc.freeze()
os.write(4, b"\0")
while request := os.read(3, 8192):
    words = [os.fsdecode(word) for word in request[1:].split(b"\0")[:-1]]
    os.write(4, bytes([WAY.run(CODE, words)]))
