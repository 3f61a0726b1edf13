"""Asking the person through the host's form, on both protocol eras. The only yes is a ticked box."""

import hashlib
from typing import Any

import anyio
from mcp import MCPError
from mcp.server.mcpserver import Context
from mcp.types import ElicitRequest, ElicitRequestFormParams, ElicitResult, InputRequiredResult
from mcp.types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from tripwright.domain.core.base_model import Json, clean_line
from tripwright.server.app import ApprovalAnswer, Form, FormQuestion
from tripwright.server.runs import AnswerNeeded

ANSWER_TIMEOUT_SECONDS = 45
"""Some hosts that declare forms never show one, and cut the call off after a minute."""

_FIELD = "approve"


def form_of(context: Context[None, Any]) -> Form | None:
    forms = context.client_capabilities.elicitation if context.client_capabilities else None
    if forms is None or (forms.form is None and forms.url is not None):
        return None
    if context.protocol_version in MODERN_PROTOCOL_VERSIONS:
        return _AnsweredByARepeat(context)
    return _AnsweredInTheCall(context) if context.session.can_send_request else None


def input_required(needed: AnswerNeeded) -> InputRequiredResult:
    form = ElicitRequestFormParams(message=needed.question.message, requested_schema=_schema(needed.question))
    return InputRequiredResult(
        input_requests={_FIELD: ElicitRequest(params=form)}, request_state=_question_hash(needed.question)
    )


class _AnsweredInTheCall:
    is_being_answered = False

    def __init__(self, context: Context[None, Any]) -> None:
        self._context = context

    async def ask(self, question: FormQuestion) -> ApprovalAnswer | None:
        with anyio.move_on_after(ANSWER_TIMEOUT_SECONDS):
            try:
                return _answer(
                    await self._context.session.elicit_form(
                        question.message, _schema(question), self._context.request_id
                    )
                )
            except (MCPError, ValidationError):
                return None
        return None


class _AnsweredByARepeat:
    """The SDK seals the request's state, so an answer counts only for a question that this server put."""

    def __init__(self, context: Context[None, Any]) -> None:
        self._context = context
        self.is_being_answered = context.request_state is not None

    async def ask(self, question: FormQuestion) -> ApprovalAnswer | None:
        if self._context.request_state != _question_hash(question):
            raise AnswerNeeded(question)
        return _answer((self._context.input_responses or {}).get(_FIELD))


def _schema(question: FormQuestion) -> Json:
    """The box is required and has no default, since one host accepts empty forms by itself."""
    reason = {"reason": {"type": "string", "title": question.reason_label}} if question.reason_label else {}
    fields = {_FIELD: {"type": "boolean", "title": question.label}} | reason
    return {"type": "object", "properties": fields, "required": [_FIELD]}


def _answer(result: object) -> ApprovalAnswer | None:
    content = (result.content or {}) if isinstance(result, ElicitResult) and result.action == "accept" else {}
    is_approved = content.get(_FIELD)
    reason = content.get("reason")
    if not isinstance(is_approved, bool):
        return None
    return ApprovalAnswer(is_approved, clean_line(reason) if isinstance(reason, str) else None)


def _question_hash(question: FormQuestion) -> str:
    return hashlib.sha256(question.message.encode()).hexdigest()
