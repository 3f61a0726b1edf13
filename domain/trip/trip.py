"""A trip as it is stored."""

from datetime import datetime
from typing import Literal, Self

from tripwright.domain.core.base_model import Model
from tripwright.domain.core.dates_and_times import Date
from tripwright.domain.core.errors import WrongState
from tripwright.domain.core.language import Language
from tripwright.domain.intake.time_to_book import OpenDates
from tripwright.domain.intercity.offers import NO_OFFERS, Offers
from tripwright.domain.places.city import LocatedCity
from tripwright.domain.places.legs import SuppliedLeg
from tripwright.domain.places.place import Place
from tripwright.domain.plans.stored_plan import StoredPlan
from tripwright.domain.preferences.preferences import Preferences
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.remarks import Remark
from tripwright.domain.request.styles import Style

TripStatus = Literal["draft", "planned", "submitted", "cancelled"]


class Locks(Model):
    """The items and days of the active version that keep their times."""

    item_ids: tuple[str, ...] = ()
    dates: tuple[Date, ...] = ()


class Rejection(Model):
    """An approver's refusal of a submitted preview."""

    preview_id: str
    by: str
    reason: str | None


class Trip(Model):
    trip_id: str
    created_at: datetime
    reference_date: Date
    """The "today" that assumed dates count from, so that they do not drift."""
    stated: Fields
    open_dates: OpenDates | None = None
    status: TripStatus = "draft"
    open_questions: tuple[Remark, ...] = ()
    """What the request's text left in doubt. Questions that follow from `stated` are worked out each time."""
    fruitless_rounds: int = 0
    """How many patches in a row have settled no question."""
    remembered: Preferences = Preferences()
    """The lasting preferences that fill gaps in `stated`, as they were when the trip began."""
    revision: int = 0
    """Rises whenever what a solve would start from changes."""
    recommended: str | None = None
    candidates_made: int = 0
    version: int = 0
    """The active one; 0 until a candidate is selected."""
    saved_as: Fields | None = None
    """What the active version was approved against."""
    locks: Locks = Locks()
    cities: tuple[LocatedCity, ...] = ()
    """Destinations that only a geocoder knew."""
    first_submitted_as: Fields | None = None
    """The purpose and level with which it was first submitted for approval, if it ever was."""
    rejections: tuple[Rejection, ...] = ()
    """Oldest first."""

    @property
    def saved_or_stated(self) -> Fields:
        """The saved plan's requirement, or with no saved plan the stated one."""
        return self.saved_as or self.stated

    @property
    def stated_by_the_traveller(self) -> Fields:
        """Without a start that the server chose freely, so that a later ticket or event can still give the dates."""
        chosen = self.open_dates
        if self.version or not chosen or chosen.last_day or chosen.start != self.stated.start_date:
            return self.stated
        return self.stated.model_copy(update={"start_date": None})

    @property
    def language(self) -> Language:
        return self.saved_or_stated.language or Language.EN

    def with_stated_and_locks(self, stated: Fields, locks: Locks) -> Self:
        """The revision rises if either differs."""
        trip = self.model_copy(update={"stated": stated, "locks": locks})
        return trip if (stated, locks) == (self.stated, self.locks) else trip.with_next_revision()

    def with_next_revision(self) -> Self:
        return self.model_copy(update={"revision": self.revision + 1})

    def has_the_plan_and_locks_of(self, earlier: "Trip") -> bool:
        return (self.version, self.locks) == (earlier.version, earlier.locks)

    def check_not_cancelled(self) -> None:
        """Raises WrongState."""
        if self.status == "cancelled":
            raise WrongState("The trip is cancelled.", "Preview a revert to an earlier version to take it up again.")


class Supplies(Model):
    """What the user brought for one city of a trip."""

    places: tuple[Place, ...] = ()
    legs: tuple[SuppliedLeg, ...] = ()
    offers: Offers = NO_OFFERS


class OwnPlaces(Model):
    """What the user imported for a city, for all trips: new places, and the guide's as they were corrected."""

    places: tuple[Place, ...] = ()


class StoredCandidate(Model):
    plan_id: str
    revision: int
    """Of the trip, when it was solved."""
    style: Style
    plan: StoredPlan

    def is_outdated_for(self, trip: Trip) -> bool:
        return self.revision != trip.revision
