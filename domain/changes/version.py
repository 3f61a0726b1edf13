"""A saved plan. A version never changes, and holds all that is needed to validate it again."""

from datetime import datetime

from tripwright.domain.bookings.booking import Booking
from tripwright.domain.changes.edits import Edit
from tripwright.domain.changes.weather_log import WeatherCause
from tripwright.domain.core.approval_channels import Channel
from tripwright.domain.core.base_model import Model
from tripwright.domain.core.dates_and_times import Date
from tripwright.domain.core.language import Language
from tripwright.domain.places.city import LocalPrices
from tripwright.domain.places.place import Place
from tripwright.domain.plans.findings import Breach
from tripwright.domain.plans.plan import Item
from tripwright.domain.plans.stored_plan import StoredPlan
from tripwright.domain.request.field_types import Break
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.styles import Style


class ValidatedFacts(Model):
    """The facts that a plan was validated on, besides its own legs."""

    grounded: Fields
    """The requirement with an id for each name, so that no place added later changes what it means."""
    places: tuple[Place, ...]
    prices: LocalPrices


class VersionContent(Model):
    plan: StoredPlan
    stated: Fields
    basis: ValidatedFacts
    style: Style
    items_made: int
    """The highest item number that the trip has had. None is used twice."""
    cancelled: bool = False
    history: tuple[str, ...] = ()
    """The ids of the items that were past when it was made."""
    forgone: tuple[tuple[Date, Break], ...] = ()
    """Meals and breaks that the traveller removed, which later edits do not bring back."""
    removed: tuple[str, ...] = ()
    """The ids of the places that the traveller removed. Nothing brings them back unasked."""
    bookings: tuple[Booking, ...] = ()
    stage_bases: tuple[ValidatedFacts, ...] = ()
    """Of a route: one for each of its plan's stages. `basis` then has all their places and events."""

    @property
    def language(self) -> Language:
        return self.stated.language or Language.EN

    @property
    def past_items(self) -> frozenset[Item]:
        return frozenset(item for item in self.plan.all_items() if item.item_id in self.history)


class Version(Model):
    number: int
    content: VersionContent
    created_at: datetime
    why: str
    """What was asked for, in the server's words."""
    channel: Channel
    edits: tuple[Edit, ...] = ()
    preview_id: str | None = None
    weather: WeatherCause | None = None
    reason: str | None = None
    """The approver's own."""
    approved_by: str | None = None
    """The approver's name, on a shared server."""
    breaches: tuple[Breach, ...] = ()
    """Those of the travel policy that this approval allowed."""
    excused: tuple[Breach, ...] = ()
    """The breaches that this or any earlier version's approval allowed."""
