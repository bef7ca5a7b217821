"""Records as GeoJSON (RFC 7946): a feature each, with its columns as properties."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ..extract.errors import UsageError
from ..layouts import types
from .formats import json_text
from .forms import meaning_of
from .model import Cell, Column, RecordBatch
from .target import Target

_AXES = ("longitude", "latitude")


class Geometries:
    """Where each record is, by the columns that say so. They need not be among those written."""

    def __init__(self, columns: Iterable[Column], target: Target) -> None:
        found: dict[str, Column] = {}
        for column in sorted((each for each in columns if not each.heading), key=_depth):
            field = target.field(column.path[-1])
            if field and isinstance(field.type, types.PointType):
                found.setdefault("point", column)
            elif field and field.type == types.ObjectType(is_geometry=True):
                found.setdefault("shape", column)
            else:
                found.setdefault(meaning_of(column.path[-1], target), column)
        if not (found.keys() >= {*_AXES} or found.keys() & {"point", "shape"}):
            raise UsageError("GeoJSON needs a latitude and a longitude, and no columns have them")
        self._columns: Mapping[str, Column] = found
        self.missing = 0
        """How many records so far have no place."""

    def of(self, batch: RecordBatch) -> Iterator[dict[str, Any] | None]:
        empty = [""] * len(batch.ids)
        columns = (self._columns.get(each, Column()) for each in ("shape", "point", *_AXES))
        for shape, point, *axes in zip(*(batch.cells.get(c, empty) for c in columns), strict=True):
            geometry = _shape(shape) or _point(str(point).split(",")) or _point(axes)
            self.missing += geometry is None
            yield geometry


def _depth(column: Column) -> int:
    return len(column.path)


def _shape(cell: Cell) -> dict[str, Any] | None:
    found = json.loads(cell) if isinstance(cell, types.JsonText) else {}
    found = found.get("geometry", found)
    return (
        found if isinstance(found, dict) and found.keys() & {"coordinates", "geometries"} else None
    )


def _point(axes: Sequence[Cell]) -> dict[str, Any] | None:
    with suppress(ValueError):
        longitude, latitude = (float(str(each)) for each in axes)
        if abs(longitude) <= 180 and abs(latitude) <= 90:
            return {"type": "Point", "coordinates": [longitude, latitude]}
    return None


def as_geojson(
    records: Iterable[dict[str, Any]], geometries: Iterable[dict[str, Any] | None]
) -> Iterator[str]:
    """A feature a line. One with no place has a null geometry."""
    yield '{"type": "FeatureCollection", "features": ['
    for number, (record, geometry) in enumerate(zip(records, geometries, strict=True)):
        feature = {"type": "Feature", "geometry": geometry, "properties": record}
        yield f"{',' if number else ''}\n  {json_text(feature)}"
    yield "\n]}\n"
