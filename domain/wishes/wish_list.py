"""All of a request's wishes."""

from datetime import date, timedelta

from tripwright.domain.brief.brief import Brief
from tripwright.domain.wishes.appetite import Appetite
from tripwright.domain.wishes.food_wishes import food_wishes_of
from tripwright.domain.wishes.resolve_sight_wishes import sight_wishes_of


class WishList:
    def __init__(self, brief: Brief) -> None:
        self.sights = sight_wishes_of(brief)
        self.food = food_wishes_of(brief)
        late = (wish for wish in self.sights if wish.hour == "late_night" and wish.places)
        self.club_nights = frozenset(day for wish in late for day in wish.days or ())
        few = [wish for wish in self.sights if wish.appetite is not Appetite.LEADING]
        self.asked_for = frozenset(
            {
                *(
                    place_id
                    for required in brief.all_required
                    if not required.stated.tag
                    for place_id in required.place_ids
                ),
                *(event.place.place_id for event in brief.events),
                *(place_id for wish in self.sights for place_id in wish.named),
                *(place.place_id for wish in few for place in wish.places.values() if place.seasons),
                *(place_id for wish in few if wish.appetite is Appetite.ONCE for place_id in wish.places),
                *(place_id for wish in self.food if wish.field == "meal_wishes" for place_id in wish.place_ids),
            }
        )
        """Places wanted so particularly that a dislike, crowds or the level of spending do not count against them."""

    def follows_a_club(self, day: date) -> bool:
        return day - timedelta(days=1) in self.club_nights
