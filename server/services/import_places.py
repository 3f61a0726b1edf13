"""Joining a file of the user's own places to a city's guide: all of it, or nothing."""

from pathlib import Path
from typing import NamedTuple

from tripwright.domain.core import input_limits
from tripwright.domain.core.errors import InvalidArgument
from tripwright.domain.core.language import Language
from tripwright.domain.places.coordinates import Datum
from tripwright.domain.places.imported_places import ImportOutcome, join_to_guide
from tripwright.domain.places.place import PlaceKind
from tripwright.domain.request.city_key import key_of_city
from tripwright.domain.trip.trip import OwnPlaces, Supplies
from tripwright.providers.guide.time_zone_positions import position_of_zone
from tripwright.providers.place_lists.reading import PlaceList, read_list
from tripwright.server.app import Call
from tripwright.server.services.loaded_trip import catalog_of
from tripwright.server.services.lookup_results import PlaceLookup

_MOST_FAULTS_NAMED = 30


class ImportOptions(NamedTuple):
    datum: Datum | None
    kind: PlaceKind | None
    encoding: str | None
    overwrite: bool
    skip_bad_rows: bool


async def import_places(
    call: Call, file: Path, city_name: str, options: ImportOptions
) -> tuple[PlaceList, ImportOutcome]:
    """Raises InvalidArgument, naming each bad row, or LimitExceeded."""
    atlas = call.app.atlas
    city = atlas.gazetteer.find(city_name)
    read = read_list(file, options.kind, options.encoding, city.country if city else None)
    key = key_of_city(city_name, atlas.gazetteer)
    async with call.app.store.writing() as transaction:
        own = PlaceLookup(places=(await transaction.own_places(key)).places)
        catalog = catalog_of(city, Supplies(), Language.EN, atlas, own)
        anchor = position_of_zone(city.timezone) if city else None
        joined = join_to_guide(read.rows, catalog, options.datum, anchor, overwrite=options.overwrite)
        joined.faults = read.in_file_order([*read.faults, *joined.faults])
        joined.notes = read.in_file_order([*read.left_out, *joined.notes])
        if joined.faults and not options.skip_bad_rows:
            lines = [f"  {where}: {message}" for where, message in joined.faults[:_MOST_FAULTS_NAMED]]
            if more := len(joined.faults) - len(lines):
                lines.append(f"  and {more} more")
            remedy = "Correct them and import it again, or pass --skip-bad-rows."
            raise InvalidArgument("\n".join(["Nothing was imported, because of these rows:", *lines]), remedy)
        await transaction.save_own_places(
            key, OwnPlaces(places=tuple(input_limits.OWN_PLACES.check(joined.places).values()))
        )
    call.run.note("import", count=joined.added)
    return read, joined


async def forget_places(call: Call, city_name: str) -> int:
    """How many there were. Saved plans keep their own copy of those that they use."""
    key = key_of_city(city_name, call.app.atlas.gazetteer)
    async with call.app.store.writing() as transaction:
        count = len((await transaction.own_places(key)).places)
        await transaction.save_own_places(key, OwnPlaces())
    return count
