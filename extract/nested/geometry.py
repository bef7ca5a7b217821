"""GeoJSON (RFC 7946): a feature's properties are its columns, and a point has coordinates."""

import re
from collections.abc import Callable
from dataclasses import replace

from ..rdf.terms import SCHEMA
from ..records import FixedMeaning
from .trees import Key, NodeName, RecordList, Tree, word_of, words

_SHAPES = ("Point", "LineString", "Polygon", "GeometryCollection")
_SAMPLE = 50
_NO_DEGREES = FixedMeaning(reason="it is not in degrees of WGS 84")


class _Axes:
    """The keys for the geometry that stands under one key of the records."""

    def __init__(self, key: str, *, in_degrees: bool) -> None:
        names = ("longitude", "latitude", "elevation") if in_degrees else ("x", "y", "z")
        self.coordinates = [
            NodeName(name, f".{key}.coordinates[{place}]", meaning=_meaning(name, in_degrees))
            for place, name in enumerate(names)
        ]
        self.shape = NodeName(
            key, f".{key}.type", meaning=FixedMeaning(reason="it is not one point")
        )


def with_coordinates(listing: RecordList, warn: Callable[[str], None]) -> RecordList:
    """The records, with each point as two or three columns. Other shapes give only their type."""
    sample = [each for each in listing.items[:_SAMPLE] if type(each) is dict]
    keys = dict.fromkeys(k for each in sample for k, v in each.items() if _is_geometry(v))
    is_feature = any(each.get("type") == "Feature" and "geometry" in each for each in sample)
    key = "geometry" if is_feature else next(iter(keys), None)
    if not isinstance(key, str):
        return listing
    records = [each if type(each) is dict else {} for each in listing.items]
    shapes: list[Tree] = [each.get(key) if _is_geometry(each.get(key)) else {} for each in records]
    points = list(map(_point, shapes))
    other = _other_system([*listing.around, *records, *shapes], points)
    if other and any(points):
        warn(f"its coordinates {other}, so they are kept as x and y, not as latitude and longitude")
    axes = _Axes(key, in_degrees=not other)
    items = []
    for record, shape, point in zip(records, shapes, points, strict=True):
        skipped = {"type", "bbox", "crs", key} if is_feature else {key} if shape else set()
        item = {k: v for k, v in record.items() if k not in skipped and v is not None}
        if point and (other or not _has_coordinates(record)):
            item |= dict(zip(axes.coordinates, point, strict=False))
        elif shape and not point:
            item[axes.shape] = shape["type"]
        items.append(item)
    return replace(listing, items=items)


def _meaning(name: str, in_degrees: bool) -> FixedMeaning:
    return FixedMeaning((SCHEMA + name,), reason="GeoJSON says so") if in_degrees else _NO_DEGREES


def _is_geometry(tree: Tree) -> bool:
    if type(tree) is not dict or not isinstance(kind := tree.get("type"), str):
        return False
    return kind.removeprefix("Multi") in _SHAPES and ("coordinates" in tree or "geometries" in tree)


def _point(shape: dict[Key, Tree]) -> list[str]:
    position = shape.get("coordinates")
    if shape.get("type") == "MultiPoint" and type(position) is list and len(position) == 1:
        position = position[0]
    if shape.get("type") not in ("Point", "MultiPoint") or type(position) is not list:
        return []
    try:
        return position if len(list(map(float, position))) > 1 else []
    except (TypeError, ValueError):
        return []


def _has_coordinates(record: dict[Key, Tree]) -> bool:
    """Whether its own columns give the point, which would otherwise be said twice."""
    own = record.get("properties")
    said = {word_of(key) for key, value in (own if type(own) is dict else record).items() if value}
    return not said.isdisjoint(words("latitudes")) and not said.isdisjoint(words("longitudes"))


def _other_system(holders: list[dict[Key, Tree]], points: list[list[str]]) -> str:
    """Why the coordinates are not degrees, if they are not. Before 2016 a file could name a CRS."""
    for system in filter(None, (each.get("crs") or each.get("coordRefSys") for each in holders)):
        said = system.get("properties") if type(system) is dict else system
        name = " ".join(map(str, said.values())) if type(said) is dict else str(said)
        code = re.search(r"(?i)(CRS:?8[34]h?|\d+)\W*$", name)
        if not code or code[1].lower().replace(":", "") not in words("degrees"):
            return f"are in {name[:80]}"
    if any(abs(float(each[0])) > 180 or abs(float(each[1])) > 90 for each in points if each):
        return "are not longitudes and then latitudes, in degrees"
    return ""
