import pytest
from typed_answers import CASES

from attnbook.practice import judge


@pytest.mark.parametrize(("typed", "rule", "verdict"), CASES, ids=[case[0] for case in CASES])
def test_what_people_type_is_judged(typed, rule, verdict):
    assert judge(typed, rule) == verdict
