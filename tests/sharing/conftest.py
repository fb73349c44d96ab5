from itertools import count

import pytest

from tests.rigs.sharing import LoneJournal


@pytest.fixture
def journal(home, cleanup):
    """Makes journals. Their boards have one name, as a replaced Pi's has."""
    numbers = count()

    def journal(**more):
        made = LoneJournal(home / f"journal-{next(numbers)}", **more)
        cleanup.callback(made.close)
        return made

    return journal
