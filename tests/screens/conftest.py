import pytest


@pytest.fixture(params=["window", "terminal"])
def screen(request):
    """Each front end in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def two_people(profile):
    profile.change(connect4_first="human", connect4_second="human", reduced_motion=True)
