import pytest

from engine.options import Options
from engine.scoring import Title, points_by_place, points_by_seat, title_of_place

WITH_THIRD = {
    3: "FIRST REST LAST",
    4: "FIRST SECOND THIRD LAST",
    5: "FIRST SECOND THIRD SECOND_LAST LAST",
    7: "FIRST SECOND THIRD REST REST SECOND_LAST LAST",
}
WITHOUT_THIRD = {
    3: "FIRST REST LAST",
    4: "FIRST SECOND SECOND_LAST LAST",
    5: "FIRST SECOND REST SECOND_LAST LAST",
    7: "FIRST SECOND REST REST REST SECOND_LAST LAST",
}


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        ("president", WITH_THIRD),
        ("warlords", WITHOUT_THIRD),
        ("daifugo", WITHOUT_THIRD),
        ("tycoon", WITHOUT_THIRD),
        (["King", "Duke", "Earl", "Yeoman", "Serf", "Fool"], WITH_THIRD),
        (["King", "Duke", "", "Yeoman", "Serf", "Fool"], WITHOUT_THIRD),
    ],
)
def test_titles_go_with_places(titles, expected):
    options = Options(titles=titles)
    for seats, names in expected.items():
        assert [title_of_place(options, place, seats) for place in range(seats)] == [
            Title[n] for n in names.split()
        ]


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ("president", [2, 1, 0]),
        ("president", [2, 1, 0, 0, 0]),
        ("daifugo", [2, 0, -2]),
        ("daifugo", [2, 1, -1, -2]),
        ("daifugo", [2, 1, 0, -1, -2]),
        ("daifugo", [3, 1, 0, 0, -1, -3]),
        ("daifugo", [3, 1, *[0] * 12, -1, -3]),
        ("places", [5, 4, 3, 2, 1]),
        ("none", [0, 0, 0]),
        ([30, 20, 10], [30, 20, 10, 0, 0]),
        ([4, 3, 2, 1], [4, 3, 2]),
    ],
)
def test_points_go_with_places(points, expected):
    assert points_by_place(Options(points=points), len(expected)) == expected


def test_points_by_seat_follow_the_finishing_order():
    assert points_by_seat(Options(points="places"), [2, 0, 1]) == [2, 1, 3]
