"""preview_edit: plan a change to the saved plan, and store it for approval."""

from typing import Annotated

from pydantic import Field

from tripwright.domain.changes.commit import check_version
from tripwright.domain.changes.edits import Edit
from tripwright.domain.core import input_limits
from tripwright.domain.core.base_model import Name
from tripwright.domain.core.errors import StaleVersion, UnknownPlace
from tripwright.domain.ports import Transaction
from tripwright.server.app import Call
from tripwright.server.services.load import load_saved, load_trip
from tripwright.server.services.place_lookup import look_up_trip_places, place_names_in
from tripwright.server.services.preview import preview_proposal
from tripwright.server.services.preview_views import PreviewResult
from tripwright.server.services.propose_edits import propose_edits
from tripwright.server.services.replay import IdempotentRequest, WriteArguments


class EditArguments(WriteArguments):
    trip_id: Name
    base_version: int = Field(description="The saved plan's version, as you last saw it")
    edits: Annotated[tuple[Edit, ...], Field(min_length=1), input_limits.EDITS]


async def preview_edit(call: Call, arguments: EditArguments) -> PreviewResult:
    request = IdempotentRequest(arguments, PreviewResult)
    app = call.app
    if earlier := await request.replayed(app.store):
        return earlier
    names = [edit.place for edit in arguments.edits if edit.place]
    names += [name for edit in arguments.edits if edit.fields for name in place_names_in(edit.fields)]
    cities = [entry for edit in arguments.edits if edit.fields for entry in edit.fields.route or ()]
    found = await look_up_trip_places(call, arguments.trip_id, names, as_saved=True, more_cities=cities)
    async with app.store.reading() as transaction:
        before = await load_trip(transaction, arguments.trip_id)
        saved = await load_saved(
            transaction, before, app, [edit.version for edit in arguments.edits if edit.version], found=found
        )
    check_version(arguments.base_version, before)

    try:
        answer = await propose_edits(arguments.edits, saved, call)
    except UnknownPlace as error:
        # The service that failed might have known the place.
        raise (found.failure or error) from None

    async def write(transaction: Transaction) -> PreviewResult:
        trip = await load_trip(transaction, arguments.trip_id)
        check_version(arguments.base_version, trip)
        if trip.locks != before.locks:
            raise StaleVersion("The locks changed while the edit was being planned.", "Call preview_edit again.")
        return PreviewResult.from_view(await preview_proposal(transaction, answer, trip, saved, app), trip.trip_id)

    return await request.once(app, write)
