"""A pytest plug-in. Under xdist each worker loads it, and reports the tests that it ran."""

import pytest

import cograph_job as job
from cograph_recorder import recorder


def path_of(node):
    return job.path_of(str(getattr(node, "path", None) or node.fspath))


def status_of(reports):
    if any(report.failed for report in reports):
        return "failed"
    # An expected failure has run, though pytest files it as skipped.
    ran = any(report.when == "call" and (report.passed or hasattr(report, "wasxfail")) for report in reports)
    return "passed" if ran else "skipped"


class Reporter:
    def __init__(self, config):
        # Every worker collects all of the tests.
        self.counts_collection = getattr(config, "workerinput", {}).get("workerid", "gw0") == "gw0"
        self.reports = []
        self.is_interrupted = False

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        path = path_of(collector)
        recorder.enter(path)
        with recorder.sharing():
            outcome = yield
        recorder.enter(None)
        if self.counts_collection and not outcome.excinfo and not outcome.get_result().passed:
            job.count(path, outcome.get_result().outcome)

    def pytest_deselected(self, items):
        for item in items if self.counts_collection else ():
            job.count(path_of(item), "skipped")

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item):
        path = path_of(item)
        self.reports = []
        recorder.enter(path)
        outcome = yield
        job.count(path, "failed" if outcome.excinfo else status_of(self.reports))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_teardown(self, item):
        # The request also knows the fixtures that were asked for at run time.
        recorder.use(getattr(getattr(item, "_request", None) or item, "fixturenames", ()))

    def pytest_runtest_logreport(self, report):
        self.reports.append(report)

    def pytest_keyboard_interrupt(self):
        self.is_interrupted = True

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session, exitstatus):
        self.reports = []
        if not (self.is_interrupted or session.shouldstop or session.shouldfail or exitstatus in (2, 3, 4)):
            recorder.finish()


@pytest.hookimpl(hookwrapper=True)
def pytest_fixture_setup(fixturedef):
    if fixturedef.scope in ("session", "package"):
        with recorder.sharing(fixturedef.argname):
            yield
    else:
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """Every selected file gets its turn, whatever `addopts` says about stopping or about earlier runs."""
    vars(config.option).update(maxfail=0, lf=False, stepwise=False, continue_on_collection_errors=True)


def pytest_configure(config):
    config.pluginmanager.register(Reporter(config), "cograph-reporter")
    coverage = config.pluginmanager.getplugin("_cov")
    if coverage:
        # The threshold is meant for the whole suite.
        coverage.options.cov_fail_under = 0
