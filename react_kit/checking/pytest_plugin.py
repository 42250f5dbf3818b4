"""`pytest --nbval -p react_kit.checking.pytest_plugin`: nbval judges, and this explains."""

from collections.abc import Generator

import pytest

from react_kit.checking.differences import compare


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if (
        call.excinfo
        and hasattr(item, "test_outputs")
        and "outputs differ" in str(call.excinfo.value)
    ):
        cell, outputs, index = (getattr(item, x) for x in ("cell", "test_outputs", "cell_num"))
        if difference := compare(cell.outputs, outputs):
            report.longrepr = (
                f"Outputs differ (- saved, + new)\n{difference.report(index + 1, cell.source)}"
            )
    return report
