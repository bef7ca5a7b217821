"""Who made each of the lexicon's sources, and on what terms a copy of it is held."""

from ..data import knowledge


def credit(source: str, version: str) -> dict[str, str]:
    """A source's title, authors, licence and links.

    EDICT's version is its date. A vocabulary's is a digest, for which a known release is named.
    """
    credits = knowledge("credits")
    said: dict[str, str] = credits.get(source, {})
    if source == "edict" and _is_earlier(version):
        return said | {"licence": credits["earlier-edict"]["licence"]}
    if release := credits["releases"].get(source, {}).get(version):
        return said | {"version": release}
    return said


def licence_of(edict_date: str) -> str:
    """A lexicon is shared alike with its copy of EDICT."""
    version = "3.0" if _is_earlier(edict_date) else "4.0"
    return f"https://creativecommons.org/licenses/by-sa/{version}/"


def _is_earlier(edict_date: str) -> bool:
    return bool(edict_date <= knowledge("credits")["earlier-edict"]["until"])
