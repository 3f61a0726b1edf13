"""The hour of a theme or an interest: as stated, or else as its name suggests."""

import re

from tripwright.domain.request.field_types import Theme, ThemeHour
from tripwright.domain.request.requirement import Requirement

# The first that matches counts.
_WORDS: dict[ThemeHour, str] = {
    "late_night": r"蹦迪|夜店|^clubs?$|\b(?:night ?clubs?|clubbing|techno)\b",
    "after_dark": r"灯会|灯展|花灯|[看赏观]灯(?!塔)|灯光|夜[景游市樱枫]|夜生活|[酒泡清]吧|小酒馆"
    r"|\b(?:lanterns?|lights|illuminations?|nights?|nightlife|gigs?|after dark|cocktails?)\b"
    r"|(?<!coffee )(?<!sushi )(?<!espresso )\b(?:bars?|pubs?)\b",
    "sunrise": r"日出|\bsunrises?\b",
    "sunset": r"日落|夕阳|\bsunsets?\b",
}
_AND = re.compile(r"\band\b|[,&+/、，和与]")


def hour_of(theme: Theme) -> ThemeHour | None:
    return theme.at or hour_in_a_name(theme.name)


def hour_in_a_name(name: str) -> ThemeHour | None:
    """Only if all its parts agree: "Gardens and night views" has places for the day too."""
    hours = {
        next((hour for hour, words in _WORDS.items() if re.search(words, part.strip(), re.IGNORECASE)), None)
        for part in _AND.split(name)
    }
    if hours == {"after_dark", "late_night"}:
        return "after_dark"
    return hours.pop() if len(hours) == 1 else None


def wished_hours(requirement: Requirement) -> set[ThemeHour | None]:
    return {*map(hour_of, requirement.themes or ()), *map(hour_in_a_name, requirement.interests or ())}
