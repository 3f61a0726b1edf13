from tripwright.domain.intake.question_rounds import fruitless_rounds, questions_to_ask
from tripwright.domain.request.remarks import Remark


def questions(fields):
    return [Remark(field=field, message="?") for field in fields]


def test_three_fields_are_asked_about_for_three_rounds():
    assert questions_to_ask(questions("abcda"), 2) == questions("abca")
    assert questions_to_ask(questions("abcda"), 3) == []


def test_any_answer_restarts_the_count_of_rounds():
    assert [fruitless_rounds(2, questions("ab"), questions(left)) for left in ("ab", "abc", "bc")] == [3, 3, 0]
    assert fruitless_rounds(2, [], questions("a")) == 0
