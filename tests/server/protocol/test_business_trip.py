import pytest
from mcp.types import ElicitResult

from tests.support.business import BACK, THERE, TO_HANGZHOU, booking, policy_file, train
from tests.support.host import connected

pytestmark = pytest.mark.anyio


def offer(id_, ticket):
    return {
        "id": id_,
        "mode": "train",
        "departure": ticket["start"],
        "arrival": ticket["end"],
        "price": ticket["cost"],
    } | {end: ticket[end] for end in ("from", "to")}


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_from_offers_to_the_expense_sheet(mode, tmp_path, monkeypatch):
    monkeypatch.setenv("TRIPWRIGHT_POLICY_FILE", str(policy_file(tmp_path)))
    forms = []

    async def traveller(context, form):
        forms.append(form.message)
        reason = {"reason": "只剩这一家"} if "reason" in form.requested_schema["properties"] else {}
        return ElicitResult(action="accept", content={"approve": True} | reason)

    async with connected(mode, elicitation_callback=traveller) as host:

        async def approve(preview):
            keys = {key: preview[key] for key in ("preview_id", "approval_token")}
            return (await host.call("approve_preview", **keys))["version"]

        trip_id = await host.trip(**TO_HANGZHOU)
        outbound = [offer("morning", THERE), offer("too late", train("12T13:00", "12T13:50", 50))]
        hotels = [{"id": "h1", "name": "江畔酒店", "near": "钱江新城", "price_per_night": 450}]
        offers = {"outbound": outbound, "inbound": [offer("evening", BACK)], "hotels": hotels}
        (pick,) = (await host.call("plan_roundtrip", trip_id=trip_id, **offers))["picks"]
        assert (pick["outbound"], pick["price"], pick["findings"][0]["rule"]) == ("morning", 623, "hotel_cap")

        await host.call("parse_requirement", trip_id=trip_id, fields=pick["fields"])
        solved = await host.call("solve_itinerary", trip_id=trip_id, effort="quick", styles=["balanced"])
        assert "客户会议" in solved["candidates"][0]["days"][0]["stops"]
        selected = await host.call("select_candidate", trip_id=trip_id, plan_id=solved["recommended"])
        assert await approve(selected["preview"]) == 1 and "超出差旅政策" in forms[-1]

        edits = [booking(THERE), booking(BACK)]
        assert await approve(await host.call("preview_edit", trip_id=trip_id, base_version=1, edits=edits)) == 2
        before = await host.whole_plan(trip_id)

        earlier = train("13T13:30", "13T14:30", 73, home=True)
        ticket = {"fare": 100, "departure": BACK["start"]}
        quoted = await host.call(
            "quote_ticket_change", action="rebook", ticket=ticket, new_fare=73, new_departure=earlier["start"]
        )
        edits = [{"op": "rebook_ticket", "booking_id": "b2", "booking": earlier}]
        preview = await host.call("preview_edit", trip_id=trip_id, base_version=2, edits=edits)
        assert preview["fees"][0]["quote"]["net"] == quoted["net"] == -27
        assert preview["diff"]["changed_dates"] == ["2027-01-13"] and preview["diff"]["removed"]
        assert await approve(preview) == 3 and "真实" in forms[-1]
        after = await host.whole_plan(trip_id)
        assert after["days"][0] == before["days"][0] and after["days"][1]["items"][-1]["end"] == earlier["start"]

        sheet = (await host.call("check_policy", trip_id=trip_id))["expenses"]
        assert (sheet["claimable"], sheet["over_cap"], sheet["allowance"]) == (73 + 73 + 400, 50, 360)
        exported = await host.call("export_plan", trip_id=trip_id, format="csv", document="expenses")
        assert ",906," in exported["content"].splitlines()[-1]
        assert (await host.call("get_trip", trip_id=trip_id))["versions"][0]["reason"] == "只剩这一家"
