import pytest

from tests.cogs.tournament.hall import Hall


@pytest.fixture
def hall(club):
    return Hall(club)
