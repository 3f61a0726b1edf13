"""reject_preview: withdraw a preview."""

from tripwright.domain.changes.preview import Decision, Preview
from tripwright.domain.core.errors import WrongState
from tripwright.domain.ports import Transaction
from tripwright.server.app import Call
from tripwright.server.services.approval_question_and_answer import DecisionArguments, DecisionResult
from tripwright.server.services.commit import record_decision
from tripwright.server.services.load import load_preview
from tripwright.server.services.replay import IdempotentRequest


class RejectArguments(DecisionArguments):
    # A class of its own, since its name is part of a request's fingerprint.
    pass


async def reject_preview(call: Call, arguments: RejectArguments) -> DecisionResult:
    async def reject(transaction: Transaction) -> DecisionResult:
        preview = await load_preview(transaction, arguments.preview_id)
        if preview.decision and preview.decision.status == "committed":
            raise WrongState("The preview is already committed.", _how_to_undo(preview, preview.decision))
        decision = preview.decision or await record_decision(
            transaction,
            preview,
            Decision(status="rejected", reason=arguments.reason, by=call.app.user.name or None),
            call.app,
        )
        return DecisionResult.of(preview, decision, replayed=bool(preview.decision))

    return await IdempotentRequest(arguments, DecisionResult).once(call.app, reject)


def _how_to_undo(preview: Preview, decision: Decision) -> str:
    if preview.banquet_id:
        return "Change the banquet through plan_banquet."
    return "Preview a revert edit to undo it." if decision.version else "A deletion is final."
