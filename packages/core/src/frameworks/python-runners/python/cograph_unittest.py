"""Makes unittest report, and with it Django and any other runner built on its suites. It has no plug-ins, so it is patched."""

import functools
import unittest

import cograph_job as job
from cograph_recorder import recorder

STATUSES = {
    "addSuccess": "passed",
    "addExpectedFailure": "passed",
    "addSkip": "skipped",
    "addError": "failed",
    "addFailure": "failed",
    "addUnexpectedSuccess": "failed",
    "addSubTest": "failed",
}


class Run:
    # The runner's own result, as against one that a test makes.
    result = None
    path = None
    next_path = None
    is_whole = False


def around(owner, name):
    def patch(wrapper):
        original = getattr(owner, name)
        setattr(owner, name, functools.wraps(original)(lambda *args, **named: wrapper(original, *args, **named)))

    return patch


def tag(tests, path):
    """A test belongs to the file that it was loaded from, which may have imported its class."""
    if isinstance(tests, unittest.BaseTestSuite):
        for test in tests:
            tag(test, path)
    elif tests is not None:
        tests._cograph_path = path


def load_file(path, load):
    if Run.result is not None or path not in job.TESTS:
        return load()
    recorder.enter(path)
    with recorder.sharing():
        loaded = load()
    recorder.enter(None)
    tag(loaded[0] if isinstance(loaded, tuple) else loaded, path)
    return loaded


@around(unittest.TestLoader, "loadTestsFromName")
def load_name(original, loader, name, module=None):
    stem = name.replace(".", "/") + ".py"
    path = None if module else job.path_of(stem) or job.path_of("src/" + stem)

    def load():
        # Discovery reports what a module raises as its result. Loading by name would end the whole run.
        try:
            return original(loader, name, module)
        except unittest.SkipTest as reason:
            return unittest.loader._make_skipped_test(name, reason, loader.suiteClass)
        except Exception:
            return unittest.loader._make_failed_import_test(name, loader.suiteClass)[0]

    return load_file(path, load) if path in job.TESTS and Run.result is None else original(loader, name, module)


@around(unittest.TestLoader, "_find_test_path")
def load_path(original, loader, path, *args, **named):
    return load_file(job.path_of(path), lambda: original(loader, path, *args, **named))


def listen(result, name, status):
    @around(result, name)
    def add(original, test, *args, **named):
        if name != "addSubTest" or args[-1] is not None:
            # What stands for a failed setUpClass has no file of its own.
            job.count(getattr(getattr(test, "test_case", test), "_cograph_path", None) or Run.path, status)
        return original(test, *args, **named)


@around(unittest.BaseTestSuite, "__call__")
def run_suite(original, suite, result, *args, **named):
    if Run.result is not None:
        return original(suite, result, *args, **named)
    Run.result, Run.is_whole = result, False
    for name, status in STATUSES.items():
        if hasattr(result, name):
            listen(result, name, status)
    returned = original(suite, result, *args, **named)
    Run.result, Run.is_whole = None, not result.shouldStop
    enter(None)
    return returned


def enter(path):
    Run.path = path
    recorder.enter(path)


@around(unittest.TestSuite, "_handleModuleFixture")
def before_module(original, suite, test, result):
    if result is Run.result:
        Run.next_path = getattr(test, "_cograph_path", None)
    original(suite, test, result)
    if result is Run.result:
        enter(Run.next_path)


@around(unittest.TestSuite, "_handleModuleTearDown")
def between_modules(original, suite, result):
    original(suite, result)
    if result is Run.result:
        enter(Run.next_path)
