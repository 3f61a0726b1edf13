"""Notes for this party: no nap today, only the highlights, where to sit, and where to go if it rains."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tripwright.domain.brief.heat_and_cold import is_much_outdoors
from tripwright.domain.core.dates_and_times import instant, read_clock
from tripwright.domain.places.coordinates import meters_between
from tripwright.domain.planning.search_task import Task
from tripwright.domain.plans.plan import Day, Item
from tripwright.domain.request.party import is_frail, minds
from tripwright.domain.wishes.outcome import planned_stops
from tripwright.domain.wishes.rain_shelters import rain_shelters

Note = tuple[Item, str]


def with_party_notes(days: Sequence[Day], task: Task) -> Iterator[Day]:
    """What is done or pinned stays as it is."""
    brief = task.brief
    fixed = {item.item_id for item in task.done_or_pinned}
    notes: dict[str, list[str]] = defaultdict(list)
    naps = _on_missed_naps(days, fixed, task)
    for item, words in (*naps, *_on_short_routes(days, task), *_on_rests(days, task), *_on_rain(days, task)):
        notes[item.item_id].append(words)

    def noted(item: Item) -> Item:
        if item.item_id in fixed or item.item_id not in notes:
            return item
        place = brief.place(item.place_id)
        # A note is shown in place of the tip.
        sentences = *notes[item.item_id], item.note or (place.tip_in(brief.language) if place else None)
        return item.model_copy(update={"note": brief.language.say("", " ").join(filter(None, sentences))})

    return (day.model_copy(update={"items": tuple(map(noted, day.items))}) for day in days)


def _on_missed_naps(days: Sequence[Day], fixed: set[str], task: Task) -> Iterator[Note]:
    """On the first visit that falls in the nap's time."""
    if not (nap := task.brief.requirement.nap):
        return
    words = task.brief.language.say(
        f"这天回不了住处午睡，{nap.start}前后请就地找个安静的地方歇一歇。",
        f"There is no nap at the hotel today: find a quiet spot here at about {nap.start}.",
    )
    for day, frame in zip(days, task.frames, strict=True):
        if any(item.kind == "rest" and item.place_id == frame.last.place_id for item in day.items):
            continue
        starts = frame.at(read_clock(nap.start))
        for item in (item for item in day.items if item.kind == "visit" and item.item_id not in fixed):
            if instant(item.start, frame.zone) < starts + nap.minutes and instant(item.end, frame.zone) > starts:
                yield item, words
                break


def _on_short_routes(days: Sequence[Day], task: Task) -> Iterator[Note]:
    language = task.brief.language
    for item in (item for day in days for item in day.items if item.kind == "visit"):
        if (place := task.brief.place(item.place_id)) and item.walk_meters < (place.walk_meters or 0):
            walk = language.distance(round(item.walk_meters, -2))
            zh, en = (
                f"只看精华，不走全程，约走{walk}。",
                f"The highlights only: about {walk} on foot, half the full round.",
            )
            yield item, language.say(zh, en)


def _on_rests(days: Sequence[Day], task: Task) -> Iterator[Note]:
    if not is_frail(task.brief.requirement):
        return
    words = task.brief.language.say("就近找家茶馆或咖啡馆坐下。", "Sit down in the nearest café.")
    for day in days:
        for before, item in pairwise(day.items):
            sight = task.brief.place(before.place_id)
            if item.kind == "rest" and not item.place_id and sight and is_much_outdoors(sight):
                yield item, words


def _on_rain(days: Sequence[Day], task: Task) -> Iterator[Note]:
    brief, language = task.brief, task.brief.language
    if not minds(brief.requirement, "rain"):
        return
    for stop, shelter in rain_shelters(planned_stops([*task.settled, *days], brief), task.rules):
        if shelter and stop.place:
            name = brief.name_of(shelter)
            away = language.distance(max(100, int(round(meters_between(stop.place, shelter), -2))))
            zh, en = (
                f"雨大可改去{name}（室内，距此{away}）。",
                f"In heavy rain, go to {name} instead (indoors, {away} away).",
            )
            yield stop.item, language.say(zh, en)
