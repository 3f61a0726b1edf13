"""What the traveller came for is seen early in the trip and early in its day, while there is time to try again."""

from collections.abc import Iterable, Iterator

from tripwright.domain.brief.day_frames import Frame
from tripwright.domain.places.place import Place
from tripwright.domain.planning import weights
from tripwright.domain.planning.options import Option
from tripwright.domain.planning.search_task import Task
from tripwright.domain.planning.sight_prizes import most_famous_sight
from tripwright.domain.wishes.appetite import Appetite

_LATE_AFTER = 11 * 60
_FIRST_MUST_VISITS = 2
# The day of an arrival is no better for it than the middle of the trip.
_LATENESS_OF_AN_ARRIVAL = 0.6


def priority_sights(task: Task) -> set[str]:
    """The first must-visits, the first place of each leading theme, and on a first visit the most famous sight.

    What was drafted or saved keeps its order.
    """
    brief, taste = task.brief, task.taste
    if not task.goal.adds_sights or task.kept_stops or task.is_an_edit or brief.requirement.days < 2:
        return set()
    required = [visit for visit in brief.required_visits if not visit.stated.tag][:_FIRST_MUST_VISITS]
    place_ids = {place_id for visit in required for place_id in visit.place_ids}
    for wish in taste.wishes.sights:
        if wish.appetite is Appetite.LEADING:
            place_ids.update([place_id for place_id in wish.places if place_id in wish.named][:1])
    famous = most_famous_sight(brief.catalog)
    if famous and taste.wants_the_standard_sights:
        place_ids.add(famous.place_id)
    return {place_id for place_id in place_ids if brief.catalog.places[place_id].kind == "sight"}


def early_in_the_trip(options: Iterable[Option], place: Place, frame: Frame, task: Task) -> Iterator[Option]:
    """A visit that has an hour of its own keeps it."""
    dates, late_after = task.brief.requirement.dates, frame.at(_LATE_AFTER)
    is_last = frame.date == dates[-1]
    has_just_come = frame.arrival or (frame.date == dates[0] and task.brief.requirement.jet_lag)
    lateness = _LATENESS_OF_AN_ARRIVAL if has_just_come else dates.index(frame.date) / (len(dates) - 1)
    toll = round(lateness * weights.LATE_IN_THE_TRIP_TOLL)
    by_the_minute = weights.LATE_ON_THE_LAST_DAY_TOLL_A_MINUTE if is_last else 1
    for option in options:
        if option.late_after is None and option.opens <= late_after and place.best_time not in ("sunset", "evening"):
            option = option._replace(late_after=late_after, late_toll=by_the_minute)
        yield option._replace(prize=option.prize - toll)
