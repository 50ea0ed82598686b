"""Notes which of the project's functions each test file enters. One process runs many files, so it also notes what they share."""

import collections
import contextlib
import inspect
import multiprocessing.process
import os
import re
import sys
import threading
import types

import cograph_job as job
from cograph_caches import Caches, stack

STARTS_PROCESS = {"subprocess.Popen", "_winapi.CreateProcess"} | {
    "os." + name for name in ("system", "fork", "forkpty", "exec", "posix_spawn", "spawn", "startfile")
}
# These ask the system about itself, through programs such as uname and ldconfig.
ASKS_SYSTEM = {"ctypes.util", "platform", "uuid"}
GIT = re.compile(r"""b?['"]?(\S*[/\\])?git(\.exe)?\b(?![^\n]*[;&|])""")
# The compiler's own functions, which run as another is defined.
GENERATED = ("<generic parameters", "__annotate__")
# A function is watched beyond its first entry, since a memo may call it later. After this many calls it is left alone
# until a memo is entered.
HOT = 10000


def has_children():
    if not hasattr(os, "waitid"):
        return True
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


class Recorder:
    """A function is known by its path and its first line."""

    def __init__(self):
        self.is_on = False
        self.path = None
        self.entered = collections.defaultdict(set)
        self.loaded = set()
        self.shared = set()
        self.by_fixture = collections.defaultdict(set)
        self.open_fixtures = []
        self.caches = Caches()
        # By the id of their code, the functions that have been entered since the last restart.
        self.met = {}
        self.has_disabled = False
        self.unseen = {}
        self.has_started_process = False

    def start(self):
        if not hasattr(sys, "addaudithook"):
            job.report(warning="Nothing was recorded, since that takes Python 3.8 or later.")
            return
        # What these ran as they loaded has gone by.
        self.early = {job.path_of(getattr(module, "__file__", None) or "") for module in list(sys.modules.values())}
        self.monitoring = getattr(sys, "monitoring", None)
        free = [tool for tool in (4, 3) if self.monitoring and not self.monitoring.get_tool(tool)]
        if free:
            events = self.monitoring.events
            self.monitoring.use_tool_id(free[0], "cograph")
            for event in (events.PY_START, events.PY_RESUME):
                self.monitoring.register_callback(free[0], event, self.on_start)
            self.monitoring.set_events(free[0], events.PY_START | events.PY_RESUME)
        else:
            self.monitoring = None
            threading.setprofile(self.on_profile)
            sys.setprofile(self.on_profile)
        sys.addaudithook(self.auditor())
        self.is_on = True
        job.report(isRecording=True)

    def on_start(self, code, _offset):
        if job.path_of(code.co_filename) is None:
            return self.monitoring.DISABLE
        entry = self.note(sys._getframe(1), code)
        if entry and entry.calls >= HOT and not entry.is_memo:
            entry.calls, self.has_disabled = 0, True
            return self.monitoring.DISABLE
        return None

    def on_profile(self, frame, event, _argument):
        if event == "call":
            code = frame.f_code
            if job.path_of(code.co_filename):
                self.note(frame, code)

    def note(self, frame, code):
        entry = self.met.get(id(code)) or self.meet(frame, code)
        if entry:
            entry.calls += 1
            self.caches.watch(entry.function, entry.is_memo, frame)
            if entry.is_memo:
                self.enable()
        return entry

    def meet(self, frame, code):
        path = job.path_of(code.co_filename)
        if code.co_name == "<module>":
            self.loaded.add(path)
            self.restart()
        if not code.co_flags & inspect.CO_OPTIMIZED or code.co_name.startswith(GENERATED):
            return None
        function = (path, code.co_firstlineno)
        self.entered[self.path].add(function)
        for name in self.open_fixtures:
            self.by_fixture[name].add(function)
        if self.is_sharing(frame):
            self.shared.add(function)
        is_memo = self.caches.meet(function, frame)
        self.met[id(code)] = entry = types.SimpleNamespace(code=code, function=function, is_memo=is_memo, calls=0)
        return entry

    def is_sharing(self, frame):
        if self.path is None or self.open_fixtures:
            return True
        return any(outer.f_code.co_filename.startswith("<frozen importlib") for outer in stack(frame))

    def enable(self):
        if self.has_disabled:
            self.has_disabled = False
            self.monitoring.restart_events()

    def restart(self):
        self.met = {}
        self.enable()

    def auditor(self):
        start = multiprocessing.process.BaseProcess.start

        def start_process(process):
            # Only its `fork` method raises an audit event.
            self.on_process("")
            return start(process)

        def on_audit(event, arguments):
            if event in STARTS_PROCESS:
                self.on_process(repr(arguments[0]) if arguments else "")
            elif event == "sys.setprofile" and not self.monitoring:
                if sys._getframe(1).f_globals.get("__name__") not in ("threading", __name__):
                    self.lose("another profiler was set")

        multiprocessing.process.BaseProcess.start = start_process
        return on_audit

    def on_process(self, program):
        frame = sys._getframe()
        if any(outer.f_globals.get("__name__") in ASKS_SYSTEM for outer in stack(frame)):
            return
        if not self.is_sharing(frame):
            self.has_started_process = True
            self.lose("a process was started")
        # Packages ask git for their version as they load.
        elif not GIT.match(program):
            self.unseen[None] = "a process was started during set-up"

    def lose(self, reason):
        self.unseen.setdefault(self.path, reason)

    def enter(self, path):
        """From now on, code runs for this test file; or with None, for all."""
        if not self.is_on or path == self.path:
            return
        if not self.monitoring and sys.getprofile() != self.on_profile:
            self.lose("the profiler was replaced")
            sys.setprofile(self.on_profile)
        self.caches.end_file()
        self.path = path
        self.entered.setdefault(path, set())
        self.has_started_process = self.has_started_process and has_children()
        if self.has_started_process and path:
            self.lose("a process of an earlier file was still running")
        self.restart()

    @contextlib.contextmanager
    def sharing(self, fixture=None):
        """What runs in here may serve other files too."""
        self.open_fixtures.append(fixture)
        self.restart()
        try:
            yield
        finally:
            self.open_fixtures.remove(fixture)

    def use(self, fixtures):
        for name in self.by_fixture.keys() & set(fixtures):
            self.entered[self.path] |= self.by_fixture[name]

    def finish(self):
        if not self.is_on:
            return
        self.enter(None)
        cached, keepers = self.caches.beyond_sight()
        entered = {path: list(self.caches.with_kept(own)) for path, own in list(self.entered.items()) if path}
        job.report(
            recording={
                "seen": list(self.loaded - self.early),
                "entered": entered,
                "shared": list(self.caches.with_kept(self.shared | self.caches.passed_by())),
                "cached": list(cached),
                "keepers": list(keepers),
                "unseen": {path or "": reason for path, reason in self.unseen.items()},
            }
        )


recorder = Recorder()
if job.IS_RECORDING:
    recorder.start()
