"""Refusing a level that a policy lacks, and saying what was assumed of the policy and the level."""

from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.core.language import Language
from tripwright.domain.request.remarks import Remark
from tripwright.domain.travel_policy.policy import PolicyTerms


def check_level(terms: PolicyTerms, language: Language) -> None:
    """Raises InvalidArgument, whose message is a question for the traveller."""
    if not terms.policy.has_level(terms.level):
        raise InvalidArgument(
            terms.policy.question_about(terms.level, language),
            "Ask the traveller that, and pass their grade's number, or one of those choices, as level.",
        )


def remarks_on_the_terms(terms: PolicyTerms, stated_level: str | None, language: Language) -> list[Remark]:
    remarks = []
    if terms.policy.example:
        zh = "这是示例政策，不是你单位的；用 TRIPWRIGHT_POLICY_FILE 指定真实政策。"
        en = "This is the example policy, not your employer's. TRIPWRIGHT_POLICY_FILE names a real one."
        remarks.append(Remark(field="policy", message=language.say(zh, en)))
    if terms.level and not stated_level:
        zh, en = f"没有给出职级，按{terms.level}计。", f"No level was given; {terms.level} is assumed."
        remarks.append(Remark(field="level", message=language.say(zh, en)))
    policy = terms.policy
    if policy.levels and policy.has_level(terms.level) and not policy.names_level(terms.level):
        levels = language.join(policy.levels)
        zh = f"按适用于所有人的标准计；另有标准的职级：{levels}。"
        en = f"The rules for everyone apply. These levels have rules of their own: {levels}."
        remarks.append(Remark(field="level", message=language.say(zh, en)))
    return remarks
