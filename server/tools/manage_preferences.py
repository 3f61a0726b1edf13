"""manage_preferences: list, remember and forget what the traveller wants on every trip."""

from typing import Literal, Self

from pydantic import Field

from tripwright.domain.core.base_model import Name
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.ports import Transaction
from tripwright.domain.preferences.preferences import Preferences
from tripwright.domain.request.field_types import Entries
from tripwright.server.app import Call
from tripwright.server.services.replay import IdempotentRequest, WriteArguments, WriteResult

_NEXT = {
    "list": "These fill the gaps in each new trip.",
    "remember": "New trips will use these; for a trip that exists, pass them to parse_requirement too.",
    "forget": "New trips no longer use what was forgotten; trips that exist keep it until it is cleared there.",
}


class PreferenceArguments(WriteArguments):
    action: Literal["list", "remember", "forget"]
    fields: Preferences | None = Field(None, description="What to remember, or entries of a list to forget")
    clear: Entries[Name] | None = Field(None, description="Preferences to forget. With neither, all are forgotten")


class PreferencesResult(WriteResult):
    preferences: Preferences

    async def with_unstored_parts(self, transaction: Transaction) -> Self:
        """The preferences are kept out of stored replies, so that one that is forgotten leaves no copy."""
        return self.model_copy(update={"preferences": await transaction.preferences()})


async def manage_preferences(call: Call, arguments: PreferenceArguments) -> PreferencesResult:
    action = arguments.action
    fields = arguments.fields or Preferences()
    result = PreferencesResult(preferences=Preferences(), next=_NEXT[action])
    if action == "remember" and not fields.to_json():
        raise InvalidArgument("There is nothing to remember.", "Pass the preferences as fields.")
    if (action != "forget" and arguments.clear) or (action == "list" and fields.to_json()):
        raise InvalidArgument(f"{action} takes no {'clear' if arguments.clear else 'fields'}.", "Check the action.")
    if action == "list":
        async with call.app.store.reading() as transaction:
            return await result.with_unstored_parts(transaction)

    async def write(transaction: Transaction) -> PreferencesResult:
        await transaction.save_preferences(_changed(await transaction.preferences(), arguments))
        return result

    return await IdempotentRequest(arguments, PreferencesResult).once(call.app, write)


def _changed(known: Preferences, arguments: PreferenceArguments) -> Preferences:
    fields = arguments.fields or Preferences()
    if arguments.action == "remember":
        return known.remembering(fields)
    return known.forgetting(arguments.clear or (), fields) if arguments.clear or fields.to_json() else Preferences()
