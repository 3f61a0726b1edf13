"""What an export shows of an item: its notes, way and price, and the journey or stay that begins at it."""

from collections.abc import Iterator

from tripwright.domain.plans.plan import Item, Plan, PlannedJourney, PlannedStay
from tripwright.server.display.displayed_plan import DisplayedPlan
from tripwright.server.display.stretches import journey_to, stretches_of, way_home


def notes_on(item: Item, displayed: DisplayedPlan) -> str | None:
    """Its own note, such as the dish to try, and the tip for its place."""
    return " · ".join(displayed.notes_on(item)) or None


def way_to(item: Item, displayed: DisplayedPlan) -> str | None:
    """The journey from the city before, or else the leg in town."""
    if journey := journey_to(item, displayed.plan):
        return displayed.route_words.ride_in_a_line(journey)
    return displayed.words.leg_with_steps(item.leg) if item.leg else None


def price_of(item: Item, displayed: DisplayedPlan) -> str | None:
    """None if it is free."""
    return displayed.words.money(item.cost) if item.cost != 0 else None


def items_of_journeys_and_stays(plan: Plan) -> Iterator[tuple[Item, PlannedJourney | PlannedStay]]:
    """A journey goes with its arrival, the way home with the last item, and a stay with first getting there."""
    for stretch in stretches_of(plan):
        if stretch.way_in:
            yield stretch.items[0], stretch.way_in
        for stay in stretch.stays:
            since = [item for item in stretch.items if item.start.date() >= stay.check_in] or stretch.items
            yield next((item for item in since if item.kind == "lodging" and item.name == stay.name), since[0]), stay
    if journey := way_home(plan):
        yield plan.days[-1].items[-1], journey
