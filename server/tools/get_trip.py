"""get_trip: a trip's requirement, versions, locks, bookings and pending previews."""

from typing import Self

from pydantic import Field

from tripwright.domain.bookings.booking import Booking, BookingKind, BookingStatus
from tripwright.domain.changes.change_summary import FieldChange, field_changes
from tripwright.domain.changes.version import Version
from tripwright.domain.changes.weather_log import WeatherCause
from tripwright.domain.core.base_model import Json, Model, Name
from tripwright.domain.core.errors import Expired, InvalidArgument, StaleVersion, StorageFailure
from tripwright.domain.core.money import Money
from tripwright.domain.plans.findings import Breach
from tripwright.domain.trip.trip import Rejection
from tripwright.server.app import Call
from tripwright.server.services.commit import check_committable
from tripwright.server.services.load import load_bookings, load_trip, requirement_of
from tripwright.server.services.plan_views import LocksView
from tripwright.server.services.preview_views import PreviewView
from tripwright.server.services.replay import TripResult
from tripwright.server.services.result_size import Shrink, fitted_by, offset_of
from tripwright.server.services.submissions import with_current_status, with_earlier_submissions

_VERSIONS_A_PAGE = 40


class GetTripArguments(Model):
    trip_id: Name
    cursor: Name | None = Field(None, description="next_cursor, for older versions")
    booking_kind: BookingKind | None = None
    booking_status: BookingStatus | None = None


class VersionSummary(Model):
    version: int
    plan_id: str
    created_at: str
    why: str
    channel: str
    reason: str | None = None
    approved_by: str | None = None
    breaches: tuple[Breach, ...] = ()
    """Of the travel policy, which this approval allowed."""
    cost: Money
    weather: WeatherCause | None = None

    @classmethod
    def of(cls, version: Version) -> "VersionSummary":
        return cls(
            version=version.number,
            plan_id=f"v{version.number}",
            created_at=version.created_at.isoformat("T", "minutes"),
            cost=version.content.plan.cost.total,
            **version.model_dump(include={"why", "channel", "reason", "approved_by", "breaches", "weather"}),
        )


class TripState(TripResult):
    status: str
    version: int | None
    requirement: Json
    unsaved_changes: tuple[FieldChange, ...] = ()
    """How what the next solve uses differs from what the saved plan was approved against."""
    versions: list[VersionSummary]
    """Oldest first."""
    locks: LocksView
    bookings: list[Booking]
    more_bookings: int = 0
    """Ask for them by booking_kind and booking_status."""
    previews: list[PreviewView]
    """Newest first."""
    more_previews: int = 0
    lapsed_submissions: tuple[str, ...] = ()
    """Submitted previews that can no longer be approved."""
    rejection: Rejection | None = None
    """The latest by an approver. It stays, whatever is committed after it."""
    earlier_rejections: tuple[Rejection, ...] = ()
    """Oldest first."""
    owner: str | None = None
    """For an approver."""
    next_cursor: str | None = None

    def fitted(self) -> Self:
        cls = type(self)
        return fitted_by(
            self,
            Shrink(cls._with_entries, most=100, least=3),
            Shrink(cls._with_versions, most=len(self.versions), least=3),
            Shrink(cls._with_entries, most=3, least=0),
            Shrink(cls._with_rejections, most=len(self.earlier_rejections), least=0),
            Shrink(cls._with_previews, most=len(self.previews), least=1),
            Shrink(cls._with_bookings, most=len(self.bookings), least=1),
        )

    def _with_bookings(self, count: int) -> Self:
        return self.model_copy(update={"bookings": self.bookings[:count], "more_bookings": len(self.bookings[count:])})

    def _with_rejections(self, count: int) -> Self:
        return self.model_copy(update={"earlier_rejections": self.earlier_rejections[-count:] if count else ()})

    def _with_entries(self, count: int) -> Self:
        return self.model_copy(update={"previews": [preview.first_entries(count) for preview in self.previews]})

    def _with_previews(self, count: int) -> Self:
        return self.model_copy(update={"previews": self.previews[:count], "more_previews": len(self.previews[count:])})

    def _with_versions(self, count: int) -> Self:
        newest = self.versions[-count:]
        return self.model_copy(update={"versions": newest, "next_cursor": _cursor_before(newest)})


def _cursor_before(versions: list[VersionSummary]) -> str | None:
    return str(versions[0].version) if versions and versions[0].version > 1 else None


async def get_trip(call: Call, arguments: GetTripArguments) -> TripState:
    app = call.app
    async with app.store.reading() as transaction:
        trip = await load_trip(transaction, arguments.trip_id)
        trip = await with_current_status(transaction, await with_earlier_submissions(transaction, trip, app), app)
        before = min(offset_of(arguments.cursor) or trip.version + 1, trip.version + 1)
        versions = [
            VersionSummary.of(v) for v in reversed(await transaction.versions(trip.trip_id, before, _VERSIONS_A_PAGE))
        ]
        bookings = await load_bookings(transaction, trip)
        previews = []
        lapsed = []
        for preview in await transaction.undecided_previews(trip.trip_id, trip.version):
            try:
                await check_committable(transaction, preview, app)
                previews.append(PreviewView.of(preview, None))
            except (Expired, StaleVersion, StorageFailure, InvalidArgument):
                if preview.is_submitted:
                    lapsed.append(preview.preview_id)
    if previews:
        async with app.store.writing() as transaction:
            previews = [await preview.with_a_token(transaction) for preview in previews]
    requirement = requirement_of(trip, app)
    step = "Call get_plan for the saved plan" if trip.version else "Call get_plan or solve_itinerary for a plan"
    return TripState(
        trip_id=trip.trip_id,
        status=trip.status,
        version=trip.version or None,
        requirement=requirement.to_json(),
        unsaved_changes=field_changes(requirement, requirement_of(trip, app, trip.stated)),
        versions=versions,
        locks=LocksView(**dict(trip.locks)),
        bookings=[
            b
            for b in bookings
            if arguments.booking_kind in (None, b.kind) and arguments.booking_status in (None, b.status)
        ],
        previews=previews,
        lapsed_submissions=tuple(lapsed),
        rejection=trip.rejections[-1] if trip.rejections else None,
        earlier_rejections=trip.rejections[:-1],
        owner=app.owner if app.is_on_anothers_records else None,
        next_cursor=_cursor_before(versions),
        next=step + (", and ask the traveller about the pending previews." if previews else "."),
    )
