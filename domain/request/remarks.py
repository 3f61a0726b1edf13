"""What is said back about a request: an assumption, a question, or the note that its dates have passed."""

from datetime import date

from tripwright.domain.core.base_model import Model
from tripwright.domain.core.language import Language


class Remark(Model):
    """An assumption or a question, and the field that it is about."""

    field: str
    message: str


def past_dates_note(start: date, language: Language) -> str:
    return language.say(f"行程从{start}开始，这个日期已经过去。", f"The trip starts on {start}, which is in the past.")
