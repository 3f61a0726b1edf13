"""How much to ask at once, and when to stop asking."""

from collections.abc import Sequence

from tripwright.domain.request.remarks import Remark

_MAX_FIELDS_PER_ROUND = 3
_MAX_UNANSWERED_ROUNDS = 3


def fruitless_rounds(so_far: int, asked: Sequence[Remark], remaining: Sequence[Remark]) -> int:
    """How many rounds in a row, this one included, have settled none of their questions."""
    return so_far + 1 if asked and set(asked) <= set(remaining) else 0


def fields_in_doubt(questions: Sequence[Remark]) -> list[str]:
    return list(dict.fromkeys(question.field for question in questions))


def questions_to_ask(questions: Sequence[Remark], unanswered_rounds: int) -> list[Remark]:
    if unanswered_rounds >= _MAX_UNANSWERED_ROUNDS:
        return []
    fields = fields_in_doubt(questions)[:_MAX_FIELDS_PER_ROUND]
    return [question for question in questions if question.field in fields]
