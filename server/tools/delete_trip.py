"""delete_trip: preview the deletion of a trip."""

from tripwright.domain.changes.proposal import TripDeletion
from tripwright.domain.core.base_model import Name
from tripwright.domain.ports import Transaction
from tripwright.server.app import Call
from tripwright.server.services.load import load_trip
from tripwright.server.services.preview import store_preview
from tripwright.server.services.preview_views import PreviewResult, PreviewView
from tripwright.server.services.replay import IdempotentRequest, WriteArguments


class DeleteArguments(WriteArguments):
    trip_id: Name


async def delete_trip(call: Call, arguments: DeleteArguments) -> PreviewResult:
    async def write(transaction: Transaction) -> PreviewResult:
        trip = await load_trip(transaction, arguments.trip_id)
        banquets = [b.arrangement.name for b in await transaction.banquets_of(trip.trip_id) if b.confirmed]
        preview = await store_preview(transaction, TripDeletion.of(trip, banquets), trip, trip.language, call.app)
        return PreviewResult.from_view(PreviewView.of(preview, None), trip.trip_id)

    return await IdempotentRequest(arguments, PreviewResult).once(call.app, write)
