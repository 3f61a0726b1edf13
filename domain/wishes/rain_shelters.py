"""For those who mind rain: an indoor sight to go to in place of each day's longest stop outdoors."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tripwright.domain.brief.heat_and_cold import is_much_outdoors
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.places.place import WHOLE_DAY_OUTING, Place
from tripwright.domain.rules.rule_set import RuleSet
from tripwright.domain.wishes.dislikes_and_crowds import disliked_by
from tripwright.domain.wishes.outcome import PlannedStop, visits_among

_LONG_OUTDOORS = 60
_NEARBY_METERS, _NEARBY_FOR_A_WHOLE_DAY_METERS = 6000, 25_000
_LEAST_MINUTES_INSIDE = 45
# A place is chosen by its score, with this much less for each kilometre and this much more if it is for the children.
_SCORE_A_KM, _SCORE_FOR_CHILDREN, _SCORE_IF_UNKNOWN = 3, 20, 70


def rain_shelters(stops: Sequence[PlannedStop], rules: RuleSet) -> Iterator[tuple[PlannedStop, Place | None]]:
    """A shelter is open then, and is used nowhere else in the plan. None where there is no such place nearby."""
    brief, party = rules.brief, rules.brief.requirement
    taken = {stop.item.place_id for stop in stops}.union(*(disliked_by(word, brief) for word in party.dislikes or ()))
    indoors = [
        place
        for place in brief.catalog.of_kind("sight")
        if place.exposure == "indoor" and place.usual_minutes >= _LEAST_MINUTES_INSIDE and place.category != "show"
        if not (place.part_of or place.only_if_asked or place.sells_out_days or rules.bans(place))
        if party.suits_by_age(place.tags)
    ]
    exposed = (v for v in visits_among(stops) if is_much_outdoors(v[1]) and v[0].end - v[0].start >= _LONG_OUTDOORS)
    for _, of_a_day in groupby(exposed, key=lambda visit: visit[0].frame.date):
        stop, _ = max(of_a_day, key=lambda visit: (visit[1].exposure == "outdoor", visit[0].end - visit[0].start))
        shelter = _best_instead_of(stop, [place for place in indoors if place.place_id not in taken], rules)
        taken.add(shelter.place_id if shelter else None)
        yield stop, shelter


def _best_instead_of(stop: PlannedStop, places: Sequence[Place], rules: RuleSet) -> Place | None:
    brief, here = rules.brief, stop.place
    assert here
    reach = _NEARBY_FOR_A_WHOLE_DAY_METERS if stop.end - stop.start >= WHOLE_DAY_OUTING else _NEARBY_METERS

    def is_open(place: Place) -> bool:
        windows = brief.openings(place, stop.frame) or ()
        return any(min(w.close, stop.end) - max(w.open, stop.start) >= _LEAST_MINUTES_INSIDE for w in windows)

    def merit(place: Place) -> float:
        for_children = _SCORE_FOR_CHILDREN if brief.requirement.has_young_children and "family" in place.tags else 0
        return (place.score or _SCORE_IF_UNKNOWN) + for_children - _SCORE_A_KM * meters_between(here, place) / 1000

    return max((p for p in places if meters_between(here, p) <= reach and is_open(p)), key=merit, default=None)
