import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.support.briefs import TOWN, TUESDAY, WEDNESDAY
from tests.support.saved_trips import DAYS, Refused, SavedTrip, Tools, items_of
from tests.support.stand_in import KEYS, Reply


def levels(result):
    return [day["level"] for day in result["days"]]


def test_an_hourly_forecast_is_read_by_the_hour_and_credited(stand_in, online):
    stand_in.weather_codes = {(TUESDAY, 3): 95, (WEDNESDAY, 12): 61}
    result = SavedTrip(online(), only_supplied_places=True)("refresh_weather")
    assert levels(result) == ["ok", "warning"] and "Open-Meteo" in result["attribution"][0]
    assert result["days"][1]["summary"] == "Rain 11:00–12:00; 18°C."


OUTDOORS = [row | {"exposure": "outdoor" if row["name"] == "Garden" else "indoor"} for row in TOWN]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "mm", "level", "summary"),
    [
        (97, 0, "severe", "Thunder 09:00–11:00"),
        (42, 1.5, "warning", "Rain 09:00–10:00"),
        (3, 0.5, "warning", "Rain 09:00–10:00"),
        (63, 20, "severe", "A rainstorm 09:00–10:00; rain 09:00–10:00"),
    ],
)
def test_the_weather_reported_at_ten_moves_a_garden_at_half_past_nine(stand_in, online, code, mm, level, summary):
    stand_in.weather_codes, stand_in.rainfall = {(WEDNESDAY, 10): code}, {(WEDNESDAY, 10): mm}
    trip = SavedTrip(online(), OUTDOORS, DAYS, only_supplied_places=True)
    result = trip("refresh_weather")
    assert result["days"][1] == {"date": WEDNESDAY, "level": level, "summary": f"{summary}; 18°C."}
    assert (result["outcome"], [stop["name"] for stop in result["affected"]]) == ("preview", ["Garden"])
    trip.approve(result["preview"])
    ends = f"{WEDNESDAY}T{summary[-5:]}"
    garden = next(item for item in items_of(trip.plan()) if item["name"] == "Garden")
    assert garden["start"] >= ends or garden["start"] < WEDNESDAY


@pytest.mark.parametrize(("hour", "code", "summary"), [(9, 63, "Rain 08:00–09:00"), (10, 42, "Unknown weather 09:00")])
def test_rain_that_is_over_or_an_unknown_code_with_none_moves_nothing(stand_in, online, hour, code, summary):
    stand_in.weather_codes = {(WEDNESDAY, hour): code}
    result = SavedTrip(online(), OUTDOORS, DAYS, only_supplied_places=True)("refresh_weather")
    assert result["outcome"] == "no_impact" and result["days"][1]["summary"].startswith(summary)


def test_qweather_s_unknown_code_with_rainfall_is_rain(stand_in, online):
    wet = {"condition": {"code": "999"}, "precipitation": {"amount": {"value": 2}}}
    stand_in.faults["qweather"] = [Reply({"hours": [{"forecastTime": f"{WEDNESDAY}T10:00Z"} | wet]})]
    result = SavedTrip(online(**KEYS), OUTDOORS, DAYS, only_supplied_places=True)("refresh_weather")
    assert result["outcome"] == "preview" and result["days"][1]["summary"].startswith("Rain 10:00–11:00")


def test_a_trip_past_the_horizon_makes_no_call_and_one_across_it_is_partly_unknown(stand_in, online):
    assert (
        SavedTrip(online(), only_supplied_places=True, start_date="2027-03-23")("refresh_weather")["outcome"]
        == "no_forecast_yet"
    )
    assert not stand_in.calls_to("open_meteo")
    assert levels(SavedTrip(online(), only_supplied_places=True, start_date="2027-03-22")("refresh_weather")) == [
        "ok",
        "unknown",
    ]


def test_offline_there_is_no_forecast_rather_than_a_fair_one(tmp_path):
    with pytest.raises(Refused, match="provider_unavailable"):
        SavedTrip(Tools(tmp_path, now="2027-03-07T09:00Z"))("refresh_weather")


def test_weather_fails_over_to_amap_and_says_so(stand_in, online):
    stand_in.faults = dict.fromkeys(("qweather", "open_meteo"), Reply({}, 401))
    trip = SavedTrip(online(**KEYS, routes=["estimate"]), places=(), destination="杭州", start_date=TUESDAY, days=1)
    result = trip("refresh_weather")
    assert levels(result) == ["ok"] and result["attribution"] == ["高德地图 (AMap)"]
    assert "qweather: credentials" in result["warnings"][0]["message"]


def test_qweather_gets_a_signed_token_and_its_official_alerts_count(stand_in, online, tmp_path):
    key = Ed25519PrivateKey.generate()
    (tmp_path / "key.pem").write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    settings = {"qweather_private_key": str(tmp_path / "key.pem"), "qweather_key_id": "K", "qweather_project_id": "P"}
    stand_in.alerts = [{"severity": "severe", "effectiveTime": f"{TUESDAY}T10:00Z", "expireTime": f"{TUESDAY}T23:00Z"}]
    result = SavedTrip(online(**settings, **KEYS), only_supplied_places=True)("refresh_weather")
    assert levels(result) == ["severe", "ok"] and "Credit from the reply" in result["attribution"]
    headers = stand_in.calls_to("qweather")[0].headers
    token = headers["Authorization"].removeprefix("Bearer ")
    assert jwt.decode(token, key.public_key(), ["EdDSA"]).keys() == {"sub", "iat", "exp"}
    assert jwt.get_unverified_header(token)["kid"] == "K" and "X-QW-Api-Key" not in headers


def test_hours_that_one_service_lacks_come_from_the_next_or_are_unknown(stand_in, online):
    stand_in.weather_codes = {(WEDNESDAY, 12): 95}
    hours = [
        {"forecastTime": f"{day}T{n:02}:00Z", "condition": {"code": "100"}}
        for day in (TUESDAY, WEDNESDAY)
        for n in range(24)
    ]
    for chain, level in ((["qweather"], "unknown"), (["qweather", "open_meteo"], "severe")):
        stand_in.faults["qweather"] = [Reply({"hours": hours[:30]})]
        trip = SavedTrip(online(**KEYS, weather=chain, cache=False), only_supplied_places=True)
        assert levels(trip("refresh_weather")) == ["ok", level]


def test_a_host_s_word_on_one_hour_leaves_the_rest_of_the_forecast_standing(stand_in, online):
    stand_in.weather_codes = {(TUESDAY, 12): 95}
    trip = SavedTrip(online(), only_supplied_places=True)
    trip("refresh_weather")
    assert (
        levels(trip("refresh_weather", forecast=[{"date": TUESDAY, "condition": "sun", "start": "19:00"}]))[0]
        == "severe"
    )
