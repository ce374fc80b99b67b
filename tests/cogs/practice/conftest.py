import pytest


@pytest.fixture
def ann(club):
    return club.member("Ann")
