"""The order, nights and journeys of an edited route, as near to the saved ones as they can be."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from tripwright.domain.changes.change_summary import field_changes
from tripwright.domain.changes.trip_locks import bound_by_locks_and_the_past
from tripwright.domain.changes.version import VersionContent
from tripwright.domain.multi_city.choose_layout import Emphasis, Layouts
from tripwright.domain.multi_city.route_brief import RouteBrief
from tripwright.domain.multi_city.stages import StageToPlan, stages_as_planned, stages_of_a_layout
from tripwright.domain.request.fields import Fields
from tripwright.domain.trip.trip import Locks

# More points for a day in a city whose edits found no room. They move a typical journey, and never a night.
_STEPS_OF_ROOM = (3000, 20_000)
# The fields that bear on the cities' order, nights and journeys, or on what those journeys cost.
_LAYOUT_FIELDS = frozenset(
    {
        "route",
        "any_order",
        "start_date",
        "end_date",
        "days",
        "travelers",
        "children",
        "child_ages",
        "travel_by",
        "spending",
        "language",
        "arrival",
        "departure",
        "events",
        "must_visit",
        "lodging",
        "meal_wishes",
    }
)


@dataclass(frozen=True)
class EditedLayout:
    route: RouteBrief
    stated: Fields
    """Both as they are after the edits."""
    start: VersionContent
    locks: Locks
    now: datetime

    def stages(self) -> list[StageToPlan] | None:
        """As they were if the changes have no bearing on the layout. None if the request allows no layout."""
        changed = {change.field for change in field_changes(self.start.stated, self.stated)}
        if changed.isdisjoint(_LAYOUT_FIELDS) and (same := stages_as_planned(self.start.plan, self.route)):
            return same
        return self._nearest(self.route, Emphasis())

    def with_more_room_in(self, number: int) -> Iterator[list[StageToPlan]]:
        """The stages again, each time with other typical journeys into and out of that one."""
        planned = self.start.plan.stages
        tried = [[stage.way_in for stage in planned]]
        freed = [
            s.model_copy(update={"way_in": None}) if n in (number, number + 1) else s for n, s in enumerate(planned)
        ]
        positions = [city.position for city in self.route.cities if city.name == planned[number].stated.destination]
        for room in _STEPS_OF_ROOM:
            stages = self._nearest(replace(self.route, kept=freed), Emphasis(room=tuple((n, room) for n in positions)))
            if stages and (journeys := [stage.stay.journey_in for stage in stages]) not in tried:
                tried.append(journeys)
                yield stages

    def _nearest(self, route: RouteBrief, emphasis: Emphasis) -> list[StageToPlan] | None:
        """One that breaks the locks is tried only if none keeps them."""
        bound = replace(bound_by_locks_and_the_past(route, self.locks, self.start, self.now), kept=route.kept)
        layouts = (Layouts(each).best(emphasis) for each in ([bound, route] if bound.fixed else [route]))
        layout = next(filter(None, layouts), None)
        stages = stages_of_a_layout(layout, route) if layout else None
        return stages if isinstance(stages, list) else None
