import anyio
import pytest

from tests.support.briefs import TOWN, TUESDAY, WEDNESDAY
from tests.support.saved_trips import DAYS, SavedTrip, Tools, items_of, timetable
from tests.support.town_trip import AQUARIUM, EXPOSURES
from tripwright.domain.weather.condition_words import conditions_in


@pytest.fixture
def saved(tools):
    def make(exposures=EXPOSURES, more=(AQUARIUM,), **fields):
        places = [row | {"exposure": exposures.get(row["name"])} for row in TOWN]
        return SavedTrip(tools, places=[*places, *more], timetables=DAYS, **fields)

    return make


def told(day, condition, start=None, end=None, **more):
    return {"date": day, "condition": condition, "start": start, "end": end} | more


def log_of(trip):
    async def read():
        async with trip.tools.app.store.reading() as transaction:
            return await transaction.weather(trip.trip_id, "lisbon")

    return anyio.run(read)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("weather", "level", "affected"),
    [
        (told(WEDNESDAY, "sunny"), "ok", ""),
        (told(WEDNESDAY, "no rain"), "ok", ""),
        (told(WEDNESDAY, "rain", "01:00", "04:00"), "ok", ""),
        (told(TUESDAY, "thunderstorm", "22:00", "03:00"), "ok", ""),
        (told(WEDNESDAY, "rain", "13:00", "18:00"), "warning", ""),
        (told(WEDNESDAY, "rain", "10:30", "12:00"), "warning", ""),
        (told(WEDNESDAY, "rain", "10:25", "12:00"), "warning", "Garden"),
        (told(WEDNESDAY, "小雨", "08:00", "12:00"), "warning", "Garden"),
        (told(WEDNESDAY, "多云转阵雨"), "warning", "Garden"),
        (told(WEDNESDAY, "heavy rain"), "warning", "Garden"),
        (told(TUESDAY, "rain"), "warning", ""),
        (told(WEDNESDAY, "fog"), "warning", ""),
        (told(WEDNESDAY, "扬沙"), "warning", ""),
        (told(WEDNESDAY, "sunny", high=34.9), "ok", ""),
        (told(WEDNESDAY, "sunny", high=35), "warning", ""),
        (told(WEDNESDAY, "sunny", high=37.9), "warning", ""),
        (told(WEDNESDAY, "sunny", high=38), "severe", "Garden"),
        (told(WEDNESDAY, "clear", low=0.5), "ok", ""),
        (told(WEDNESDAY, "clear", low=0), "warning", ""),
        (told(WEDNESDAY, "cloudy", wind_force=5), "ok", ""),
        (told(WEDNESDAY, "cloudy", wind_force=6), "warning", ""),
        (told(WEDNESDAY, "cloudy", wind_force=8), "severe", "Garden"),
        (told(TUESDAY, "暴雨"), "severe", "Castle"),
        (told(TUESDAY, "thunderstorm", "09:00", "12:00"), "severe", "Castle"),
        (told(TUESDAY, "thunderstorm", "13:00", "18:00"), "severe", ""),
        (told(TUESDAY, "hail", "11:00", "11:30"), "severe", "Castle"),
        (told(TUESDAY, "snow"), "severe", "Castle"),
        (told(WEDNESDAY, "冻雨"), "severe", "Garden"),
        (told(WEDNESDAY, "台风"), "severe", "Garden"),
        (told(WEDNESDAY, "frogs"), "unknown", ""),
        (told(WEDNESDAY, "晴 39度"), "severe", "Garden"),
        (told(WEDNESDAY, "sunny, 104°F"), "severe", "Garden"),
        (told(WEDNESDAY, "晴，8级大风"), "severe", "Garden"),
        (told(WEDNESDAY, "高温红色预警"), "severe", "Garden"),
    ],
)
def test_a_forecast_affects_exactly_these_stops_and_is_seen_to_once(town, weather, level, affected):
    trip = town
    trip("lock_items", item_ids=[trip.id_of("Museum"), trip.id_of("Gallery")])
    before = trip.plan()
    result, again = (trip("refresh_weather", forecast=[weather]) for _ in range(2))
    assert {day["date"]: day["level"] for day in result["days"]} == {
        TUESDAY: "unknown",
        WEDNESDAY: "unknown",
        weather["date"]: level,
    } | ({WEDNESDAY: "ok"} if weather["end"] == "03:00" else {})
    assert [stop["name"] for stop in result["affected"]] == affected.split()
    assert (result["outcome"], again["outcome"]) == ("preview" if affected else "no_impact", "no_change")
    has_a_risk = level != "ok" or weather["end"] == "03:00"
    assert len(log_of(trip).events) == has_a_risk and len(trip("get_trip")["previews"]) == bool(affected)
    assert trip.plan()["days"] == before["days"]
    if affected:
        trip.approve(result["preview"])
        after, moved = trip.plan(), result["preview"]["diff"]["moved"]
        assert "weather_risk" not in str(after["warnings"])
        assert [timetable({"items": [i]}) for i in items_of(after) if i.get("locked")] == [
            timetable({"items": [i]}) for i in items_of(before) if i.get("locked")
        ]
        assert moved or [d for d in after["days"] if d["date"] != weather["date"]] == [
            d for d in before["days"] if d["date"] != weather["date"]
        ]


def test_repair_first_retimes_within_the_day_then_uses_another_day_then_replaces(saved):
    trip = saved()
    diff = trip("refresh_weather", forecast=[told(WEDNESDAY, "rain", "08:00", "12:00")])["preview"]["diff"]
    assert diff["changed_dates"] == [WEDNESDAY] and "Garden" in [item["name"] for item in diff["retimed"]]
    diff = trip("refresh_weather", forecast=[told(WEDNESDAY, "rain")])["preview"]["diff"]
    assert {item["name"]: item["date"] for item in diff["moved"]}["Garden"] == TUESDAY
    diff = trip("refresh_weather", forecast=[told(TUESDAY, "rain")])["preview"]["diff"]
    assert [[i["name"] for i in diff[how] if i["kind"] == "visit"] for how in ("removed", "added")] == [
        ["Garden"],
        ["Aquarium"],
    ]
    assert len(trip("get_trip")["previews"]) == 1


@pytest.mark.slow
@pytest.mark.parametrize("cause", ["locked", "unknown_exposure", "no_safe_repair", "nothing indoors"])
def test_what_cannot_be_repaired_needs_attention_and_has_options_that_pass(saved, cause):
    trip = saved(
        EXPOSURES | ({"Garden": None} if cause == "unknown_exposure" else {}),
        () if cause == "nothing indoors" else (AQUARIUM,),
        must_visit=["Garden"] * (cause == "no_safe_repair"),
    )
    if cause == "locked":
        trip("lock_items", item_ids=[trip.id_of("Garden")])
    result = trip("refresh_weather", forecast=[told(TUESDAY, "rain"), told(WEDNESDAY, "rain")])
    (stop,) = result["affected"]
    assert (result["outcome"], stop["cause"]) == ("needs_attention", cause.replace("nothing indoors", "no_safe_repair"))
    assert "preview" not in result and trip.plan()["warnings"][0]["code"] == "weather_risk"
    assert {trip.preview(*option["edits"])["status"] for option in stop["options"] if option["edits"]} == {"pending"}


def test_the_same_forecast_is_repaired_once_its_obstacle_is_gone(saved):
    trip, rain = saved(), [told(WEDNESDAY, "rain")]
    trip("lock_items", item_ids=[trip.id_of("Garden")])
    first = trip("refresh_weather", forecast=rain)
    trip.edit(*first["affected"][0]["options"][0]["edits"])
    second = trip("refresh_weather", forecast=rain)
    assert (second["outcome"], second["event_id"]) == ("preview", first["event_id"])


def test_a_weather_preview_is_approved_after_a_restart_and_recovery_rolls_nothing_back(saved, tmp_path):
    trip = saved(must_visit=["Garden"])
    result = trip("refresh_weather", forecast=[told(WEDNESDAY, "thunderstorm")])
    trip.tools = Tools(tmp_path / "home")
    trip.approve(trip("get_trip")["previews"][0])
    cause = trip("get_trip")["versions"][-1]["weather"]
    assert cause == result["preview"]["weather"] and (cause["event_id"], cause["policy_version"]) == (
        result["event_id"],
        1,
    )
    assert trip.item("Garden")["start"].startswith(TUESDAY)
    assert trip("refresh_weather", forecast=[told(WEDNESDAY, "frogs")])["outcome"] == "no_impact"
    trip("refresh_weather", forecast=[told(WEDNESDAY, "snow")])
    assert trip("refresh_weather", forecast=[told(WEDNESDAY, "晴")])["outcome"] == "recovered"
    assert trip.plan()["version"] == 2


def test_the_log_keeps_two_snapshots_and_fifty_events(saved):
    trip = saved()
    for minute in range(55):
        trip("refresh_weather", forecast=[told(TUESDAY, "fog", "06:00", f"07:{minute:02}")])
    assert (len(log_of(trip).snapshots), len(log_of(trip).events)) == (2, 50)


def test_a_new_solve_keeps_out_of_the_stored_forecast(tools):
    trip_id = tools("parse_requirement", fields={"destination": "Hangzhou", "start_date": TUESDAY, "days": 2})[
        "trip_id"
    ]
    tools("refresh_weather", trip_id=trip_id, forecast=[told(TUESDAY, "暴雨")])
    wet, dry = tools("solve_itinerary", trip_id=trip_id, effort="quick")["plan"]["days"]
    sights = [item["place_id"] for item in wet["items"] if item["kind"] == "visit"]
    assert {tools("search_places", trip_id=trip_id, query=sight)["places"][0]["exposure"] for sight in sights} == {
        "indoor"
    }
    assert "West Lake" in str(timetable(dry))


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("雷阵雨伴有冰雹", {"thunder", "hail"}),
        ("雨夹雪", {"snow"}),
        ("大到暴雨", {"rainstorm"}),
        ("明天不下雨", {"fair"}),
        ("Sandstorm", {"dust"}),
        ("freezing rain", {"ice"}),
        ("partly_cloudy", {"fair"}),
        ("no rain, but strong winds", {"wind"}),
        ("no wind heavy rain", {"rain"}),
        ("rain-free", {"fair"}),
        ("training day", {"unknown"}),
    ],
)
def test_weather_words_are_read(text, conditions):
    assert set(conditions_in(text)) == conditions


def test_a_no_stands_while_the_same_stops_meet_the_same_weather(saved, tools):
    trip, rain = saved(), told(WEDNESDAY, "rain", "08:00", "12:00")
    tools("reject_preview", preview_id=trip("refresh_weather", forecast=[rain])["preview"]["preview_id"])
    again = trip("refresh_weather", forecast=[rain, told(TUESDAY, "fog", "05:00", "06:00")])
    assert (again["outcome"], again["affected"][0]["cause"]) == ("no_change", "declined") and "preview" not in again


def test_a_storm_during_the_stop_that_is_under_way_needs_attention(saved, tools):
    trip = saved()
    tools.now = tools.now.fromisoformat(f"{TUESDAY}T10:00Z")
    result = trip("refresh_weather", forecast=[told(TUESDAY, "thunder", "10:30", "13:00")])
    assert (result["outcome"], result["affected"][0]["cause"]) == ("needs_attention", "under_way")
