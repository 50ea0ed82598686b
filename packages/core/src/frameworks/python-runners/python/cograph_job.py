"""What cograph asks of a run, and the report that each of its processes writes: one JSON object a line."""

import json
import os

FOLDER = os.path.dirname(os.path.abspath(__file__))

with open(os.path.join(FOLDER, "job.json"), encoding="utf-8") as stream:
    _job = json.load(stream)

ROOT = _job["root"]
TESTS = set(_job["tests"])
SOURCES = set(_job["sources"])
IS_RECORDING = _job["isRecording"]

# Opened and bound now, since tests may mock the file system.
_report = os.open(os.path.join(FOLDER, "%d.report" % os.getpid()), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
_write, _dumps, _getpid, _pid = os.write, json.dumps, os.getpid, os.getpid()
_START = os.getcwd()
_paths = {}


def report(**event):
    data = (_dumps(event) + "\n").encode()
    while data and _getpid() == _pid:
        data = data[_write(_report, data) :]


def path_of(filename):
    """From the project's root, or None for a file that is not the project's."""
    if filename not in _paths:
        real = os.path.realpath(os.path.join(_START, filename))
        path = real[len(ROOT) :].lstrip(os.sep).replace(os.sep, "/")
        _paths[filename] = path if real.startswith(os.path.join(ROOT, "")) and path in SOURCES else None
    return _paths[filename]


def count(path, status):
    if path in TESTS:
        report(path=path, status=status)
