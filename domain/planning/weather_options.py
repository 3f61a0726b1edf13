"""Options in bad weather: each is offered in the dry spells, and out in the weather only if the task allows it."""

from collections.abc import Iterator

from tripwright.domain.planning import weights
from tripwright.domain.planning.options import Option
from tripwright.domain.planning.search_modes import BadWeather
from tripwright.domain.planning.search_task import Task


def options_around_bad_weather(option: Option, task: Task) -> Iterator[Option]:
    if not option.place:
        yield option
        return
    exposure = option.place.exposure
    risks = [risk for risk in task.risks_to(option.place) if risk.overlaps(option.opens, option.latest_end)]
    can_be_spoilt = option.kind == "visit" or (option.kind == "meal" and exposure != "unknown")
    if not (risks and can_be_spoilt):
        yield option
        return
    yield from option.clear_of((risk.start, risk.end) for risk in risks)
    if option.is_at_its_old_time and (exposure == "unknown" or task.bad_weather is BadWeather.AVOIDED):
        yield option
    elif task.bad_weather is BadWeather.AVOIDED:
        yield from _out_in_it(option, task, is_severe=any(risk.level == "severe" for risk in risks))


def _out_in_it(option: Option, task: Task, *, is_severe: bool) -> Iterator[Option]:
    assert option.place
    prize = option.prize
    if option.place.exposure == "unknown":
        yield option._replace(prize=option.reduced_prize(weights.UNKNOWN_EXPOSURE_FACTOR))
    elif option.needs or option.place.place_id in task.kept_by_place:
        toll = weights.REQUIRED_STOP_IN_SEVERE_WEATHER_TOLL if is_severe else weights.REQUIRED_STOP_IN_RAIN_TOLL
        yield option._replace(prize=prize - toll)
    elif not is_severe:
        in_rain = weights.OPTIONAL_STOP_IN_RAIN_FACTOR * prize - weights.OPTIONAL_STOP_IN_RAIN_TOLL
        yield option._replace(prize=min(prize, in_rain))
