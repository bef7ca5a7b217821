"""How to map and reason. Light to import, and small enough to send to another process."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from .extract.errors import UsageError
from .extract.options import OptionArguments, Options
from .reasoning import DEFAULT_LIMIT

File: TypeAlias = str | PathLike[str]
JudgeSource: TypeAlias = str | Callable[[str], str]
"""The URL of an OpenAI-compatible service, or a function from a prompt to the reply."""

TARGETS = ("dc", "schema")
OPTIONAL_SOURCES = ("wnja",)
_KNOWLEDGE = (".txt", ".toml", ".json", ".npz")


@dataclass(frozen=True)
class HeldFile:
    """A mapping file that exists only in memory."""

    name: str
    text: str

    def __fspath__(self) -> str:
        return self.name

    __str__ = __fspath__


class JudgeArguments(TypedDict, total=False):
    """The keyword arguments that name a judge."""

    judge: JudgeSource | None
    judge_model: str | None
    judge_timeout: float


class MappingArguments(JudgeArguments, total=False):
    """The keyword arguments that set the mapping fields of `Settings`."""

    to: Sequence[str]
    vocab: File | Sequence[File]
    mappings: File | Sequence[File]
    only_reviewed: bool
    lexicon: File | None
    without: Sequence[str]


class Arguments(OptionArguments, MappingArguments, total=False):
    """The keyword arguments of whatever reads, maps and reasons."""

    rows: Sequence[str]
    values: str | Sequence[str] | Mapping[str, File]
    engine: str
    limit: int


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The vocabularies, files and engine that mapping and reasoning use."""

    to: Sequence[str] = ()
    """The built-in vocabularies to map to. Both by default, or neither if `vocab` is given."""
    vocab: File | Sequence[File] = ()
    """RDFS or OWL vocabularies of the user's own."""
    mappings: File | Sequence[File] = ()
    """Reviewed SSSOM files, whose decisions win."""
    only_reviewed: bool = False
    """Whether to assert nothing that those files do not say."""
    lexicon: File | None = None
    without: Sequence[str] = ()
    """Sources of the lexicon to leave unused."""
    engine: str = "native"
    limit: int = DEFAULT_LIMIT
    rows: Sequence[str] = ()
    """What tables' rows are, each as "CLASS" or "WHICH=CLASS"."""
    values: str | Sequence[str] | Mapping[str, File] = ()
    """The columns to reconcile, each as "COLUMN=SCHEME"."""
    judge: JudgeSource | None = None
    """A language model that decides the doubtful links. Without it, nothing is sent anywhere."""
    judge_model: str | None = None
    judge_timeout: float = 120
    """The seconds that one answer may take."""

    def __post_init__(self) -> None:
        for option, known in (("to", TARGETS), ("without", OPTIONAL_SOURCES)):
            given = getattr(self, option)
            joined = given if isinstance(given, str) else ",".join(given)
            names = tuple(dict.fromkeys(filter(None, map(str.strip, joined.split(",")))))
            if unknown := [name for name in names if name not in known]:
                raise UsageError(f"--{option} takes {' or '.join(known)}, not {unknown[0]!r}")
            object.__setattr__(self, option, names)
        object.__setattr__(self, "values", tuple(map("=".join, self.value_schemes)))
        if self.only_reviewed and not self.mapping_files:
            raise UsageError("--only-reviewed needs --mappings, the file that was reviewed")
        if self.only_reviewed and self.judge is not None:
            raise UsageError(
                "--only-reviewed leaves nothing for --judge to decide: give one of them"
            )
        if self.judge_model and self.judge is None:
            raise UsageError("--judge-model needs --judge, the URL of the service")
        if not 0 < self.judge_timeout <= 86_400:
            raise UsageError("--judge-timeout takes seconds, above 0 and up to a day")
        object.__setattr__(
            self, "rows", (self.rows,) if isinstance(self.rows, str) else (*self.rows,)
        )

    @property
    def targets(self) -> Sequence[str]:
        return self.to or (() if self.vocab_files else TARGETS)

    @property
    def vocab_files(self) -> list[File]:
        return _files(self.vocab)

    @property
    def value_schemes(self) -> list[tuple[str, str]]:
        """Each column to reconcile, by its heading or its term, with its scheme's file or URL."""
        if isinstance(self.values, Mapping):
            return [(column, fspath(scheme)) for column, scheme in self.values.items()]
        given = [self.values] if isinstance(self.values, str) else self.values
        pairs = [each.partition("=")[::2] for each in given]
        if not all(map(all, pairs)):
            raise UsageError("--values takes COLUMN=SCHEME, such as subject=subjects.ttl")
        return pairs

    @property
    def mapping_files(self) -> list[File]:
        return _files(self.mappings)

    def fingerprint(self) -> str:
        """A digest of everything here that could change a result."""
        from importlib.metadata import version

        from .data import FOLDER
        from .lexicon import Lexicon

        release = (version("kakehashi"), Lexicon.open(self.lexicon).version)
        digest = hashlib.sha256(repr((release, self.targets, self.without, self.engine)).encode())
        digest.update(repr((self.rows, self.only_reviewed)).encode())
        knowledge = sorted(each for each in FOLDER.rglob("*") if each.suffix in _KNOWLEDGE)
        digest.update(repr(self.values).encode())
        schemes = (file for _, file in self.value_schemes if Path(file).is_file())
        for file in (*knowledge, *self.vocab_files, *self.mapping_files, *schemes):
            digest.update(hashlib.sha256(Path(file).read_bytes()).digest())
        return digest.hexdigest()[:16]


def separate(arguments: Arguments) -> tuple[Options, Settings]:
    """The arguments for reading, and those for mapping and reasoning."""
    given: dict[str, Any] = dict(arguments)
    names = [field.name for field in fields(Settings) if field.name in given]
    settings = Settings(**{name: given.pop(name) for name in names})
    return Options(**given), settings


def _files(given: File | Sequence[File]) -> list[File]:
    return [given] if isinstance(given, str | PathLike) else list(given)
