import pytest

from tests.rigs.browser import PHONE, TV, Screen, chromium


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def screen(browser):
    screens = []

    def screen(link, device=PHONE, **more):
        screens.append(Screen(browser, link, **device, **more))
        return screens[-1]

    yield screen
    for each in screens:
        each.page.context.close()
        assert not each.complaints


@pytest.fixture
def phone(den, screen):
    return screen(den.daemon.links()[0]).connected()


@pytest.fixture
def tv(den, screen):
    """On the daemon's own machine, where watching needs no token."""
    return screen(f"http://127.0.0.1:{den.daemon.web_port}/", TV).connected()
