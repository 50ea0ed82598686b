"""Does what Python would with the same arguments, once the runner has been made to report."""

import os
import runpy
import sys


def main(arguments):
    # This folder goes last, and the project's takes its place.
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != os.path.realpath(here)] + [here]
    from cograph_recorder import recorder

    sys.path.insert(0, os.getcwd())
    if arguments[:2] == ["-m", "pytest"]:
        sys.argv = ["pytest", "-p", "cograph_pytest"] + arguments[2:]
        runpy.run_module("pytest", run_name="__main__", alter_sys=True)
        return
    import cograph_unittest

    try:
        if arguments[0] == "-m":
            sys.argv = arguments[1:]
            runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
        else:
            sys.argv = arguments
            runpy.run_path(os.path.abspath(arguments[0]), run_name="__main__")
    finally:
        if cograph_unittest.Run.is_whole:
            recorder.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
