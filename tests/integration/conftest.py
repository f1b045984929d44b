import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.integration.manual import DOCS, sphinx

# Without these, Chromium calls home as it starts.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


# Playwright keeps an event loop running, so it must not outlive the module that uses it.
@pytest.fixture(scope="module")
def browser():
    """The system's Chromium, headless and with a new profile."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.fail("these tests need chromium on PATH (Debian: apt-get install chromium)")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the built manual."""
    out = tmp_path_factory.mktemp("manual")
    done = sphinx(DOCS, out, "html")
    assert done.returncode == 0, done.stderr
    return out
