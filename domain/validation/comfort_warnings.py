"""Warnings about health and comfort: long hours in heat or cold, and unknown access or allergens."""

from collections.abc import Iterator, Sequence

from tripwright.domain.brief.brief import Brief
from tripwright.domain.brief.heat_and_cold import hottest_hours, is_freezing, usual_high
from tripwright.domain.places.diets import allergies_in, where_allergens_hide
from tripwright.domain.plans.findings import Finding
from tripwright.domain.validation.checked_day import CheckedDay

_LONG_IN_THE_HEAT, _LONG_IN_THE_COLD = 60, 150


def warn_of_heat_and_cold(day: CheckedDay, brief: Brief) -> Iterator[Finding]:
    say, frame = brief.language.say, day.frame
    hot, high = hottest_hours(frame, brief), usual_high(frame.date, brief)
    if high is None:
        return
    for stop in day.stops:
        if not (stop.item.kind == "visit" and stop.place and stop.place.exposure == "outdoor"):
            continue
        name = stop.item.name
        if hot and (minutes := min(hot[1], stop.end) - max(hot[0], stop.start)) >= _LONG_IN_THE_HEAT:
            zh, en = f"正午在{name}户外，往年此时约{high}°C。", f"{name} is outdoors at noon, usually about {high}°C."
            yield stop.finding("exposed", say(zh, en), say("注意防晒补水。", "Take water and seek shade."), minutes)
        elif is_freezing(frame.date, brief) and (minutes := stop.end - stop.start) >= _LONG_IN_THE_COLD:
            zh, en = (
                f"在{name}户外很久，往年此时最高{high}°C。",
                f"{name} is hours outdoors, usually at {high}°C or less.",
            )
            yield stop.finding(
                "exposed", say(zh, en), say("穿暖，中途进屋歇歇。", "Dress for it, and warm up."), minutes
            )


def warn_of_unknown_access(days: Sequence[CheckedDay], brief: Brief) -> Iterator[Finding]:
    if not brief.requirement.step_free:
        return
    language, stops = brief.language, [stop for day in days for stop in day.stops]
    listed = [(stop.item.name, stop.place) for stop in stops if stop.place and stop.item.is_activity]
    unknown = [name for name, place in listed if (place.steps or brief.catalog.whole(place).steps) is None]
    if any(stop.leg and stop.leg.mode == "transit" for stop in stops):
        unknown.insert(0, language.say("公交地铁车站", "the transit stops"))
    doubts = []
    if names := language.join(unknown, 12):
        doubts.append(language.say(f"不知道是否无障碍：{names}。", f"Step-free access is not known for {names}."))
    if names := language.join((name for name, place in listed if place.steps == "avoidable"), 12):
        doubts.append(language.say(f"要走无障碍通道：{names}。", f"Ask for the step-free route at {names}."))
    if not brief.requirement.children and brief.requirement.days > 1:
        zh = "订房时要写明无障碍房间（无台阶入口、电梯、无障碍淋浴）；轮椅不能折叠的话，提前约带坡板的车。"
        en = "Book a room with step-free entry, a lift and a roll-in shower, and a ramp taxi if the chair can't fold."
        doubts.append(language.say(zh, en))
    if doubts:
        fix = language.say("出发前向各处确认。", "Check with each before you go.")
        yield Finding(code="access_unverified", message=language.say("", " ").join(doubts), fix=fix)


def warn_of_allergies(brief: Brief) -> Iterator[Finding]:
    language, diets = brief.language, brief.requirement.diet or ()
    if words := language.join(filter(allergies_in, diets)):
        hidden = where_allergens_hide(diets, language)
        message = language.say(
            f"{words}：只避开了以它为主的店，没有核实任何一家的配料，锅具也可能混用。每餐都要问：{hidden}。",
            f"{words}: only places whose cooking is built on it are left out. No kitchen is verified, and pans may be "
            f"shared. At every meal ask about {hidden}.",
        )
        fix = language.say(
            "店家说不清就不吃，随身带好过敏药。", "If the staff can't say, don't eat it. Carry your medicine."
        )
        yield Finding(code="allergy_unverified", message=message, fix=fix)
