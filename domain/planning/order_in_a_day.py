"""The order in which sights come when they share a day."""

from tripwright.domain.planning.classic_days import days_to_follow
from tripwright.domain.planning.search_modes import Goal
from tripwright.domain.planning.search_task import Task
from tripwright.domain.request.party import minds

_FIRST_RANK, _RANKS_IN_A_DAY = 100, 1000


def usual_ranks(task: Task) -> dict[str, int]:
    """By place. A rank tells how far into its classic day a sight comes, so those of different days still mix.

    What the traveller has ordered, timed or drafted is left to them. Heat and naps may turn a classic day round.
    """
    if task.goal is not Goal.BEST_PLAN or task.kept_stops or task.pins:
        return {}
    if any(visit.stated.after for visit in task.brief.required_visits):
        return {}
    brief, ranks = task.brief, dict[str, int]()
    may_turn_round = (
        task.limits.indoors or task.limits.nap or brief.requirement.crowds or minds(brief.requirement, "heat")
    )
    days = [] if may_turn_round else [day for day in days_to_follow(task) if len(day.sights) > 1]
    for day in days:
        whole, before = sum(sight.usual_minutes for sight in day.sights), 0
        for sight in day.sights:
            ranks[sight.place_id] = _FIRST_RANK + _RANKS_IN_A_DAY * before // whole
            before += sight.usual_minutes
    pairs = [(sight, then) for sight in brief.catalog.of_kind("sight") if (then := brief.place(sight.leads_to))]
    # Twice, since a pair may get its place from one that is listed later.
    for first, then in pairs * 2:
        if then.place_id in ranks:
            ranks.setdefault(first.place_id, ranks[then.place_id] - 1)
        elif first.place_id in ranks or first.is_headline or then.is_headline:
            ranks[then.place_id] = ranks.setdefault(first.place_id, _FIRST_RANK) + 1
    timed = (v for v in brief.required_visits if v.stated.at or v.stated.until or v.stated.earliest or v.stated.latest)
    free = {place_id for visit in timed for place_id in visit.place_ids}
    return {place_id: rank for place_id, rank in ranks.items() if place_id not in free}
