"""Moving a copied trip, with everything dated in it, to a new start date."""

from datetime import date

from tripwright.domain.core.language import Language
from tripwright.domain.places.city import City
from tripwright.domain.request.defaults import with_defaults
from tripwright.domain.request.fields import Fields
from tripwright.domain.request.moved_dates import later_by
from tripwright.domain.request.remarks import Remark


def move_to_start_date(
    start: date, stated: Fields, city: City | None, today: date, language: Language
) -> tuple[Fields, list[Remark]]:
    old = with_defaults(stated, city, today)[0].start_date
    if old is None or old == start:
        return stated, []
    moved = later_by(stated, start - old).model_copy(update={"start_date": start, "closed": stated.closed})
    zh = "到达、离开、住宿和固定安排都随日期平移。价格沿用原行程的，预订没有复制。"
    en = "The arrival, departure, lodging and events moved with the dates. Prices are the old ones; nothing is booked."
    return moved, [Remark(field="start_date", message=language.say(zh, en))]
