"""An agent as the judge: it is given the judge's questions, and its answers become SSSOM rows."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..extract import extract
from ..extract.errors import UsageError
from ..extract.options import DEFAULTS
from ..mapping import Mapper
from ..mapping.review.export import Draft, write_sssom
from ..mapping.review.uses import LabelUse, label_uses
from ..pipeline.labelling import read_labels
from ..review.judge import MOST_DOUBTS
from ..review.questionnaire import Choices, Questionnaire
from ..review.writer import file_at, locked
from ..settings import HeldFile, Settings
from .answers import Answer

_SESSION = "this session's answers"
_ROOM = 40_000
"""The characters of a target's fields in one question, and of all the questions in one reply."""


@dataclass
class AgentJudge:
    """Notes each question, and answers it if the agent has."""

    answers: Mapping[str, Mapping[str, Any]]
    model: str
    room: int = _ROOM
    asked: dict[str, Questionnaire] = field(default_factory=dict)
    choices: dict[str, Choices] = field(default_factory=dict)

    def ask(self, questionnaire: Questionnaire, *, sends: str, about: str) -> Choices:
        """A wide table's later doubts come once the first are answered."""
        part = replace(questionnaire, doubts=questionnaire.doubts[:MOST_DOUBTS])
        name = hashlib.sha256(part.prompt.encode()).hexdigest()[:8]
        self.asked[name], self.choices[name] = part, part.choices(self.answers.get(name, {}))
        return self.choices[name]


def questions(files: Iterable[str], settings: Settings, offset: int) -> Answer:
    """As many as fit, and never a part of one."""
    judge = AgentJudge({}, "")
    _uses(files, Mapper(settings, judge=judge), settings)
    given: list[dict[str, str]] = []
    room = _ROOM
    for name, each in list(judge.asked.items())[offset:]:
        if (room := room - len(each.prompt)) < 0 and given:
            break
        given.append({"id": name, "prompt": each.prompt})
    end, total = offset + len(given), len(judge.asked)
    answer: Answer = {"truncated": end < total, "questions": given, "total": total}
    if end < total:
        answer["next_offset"] = end
    return answer | ({} if total else {"hint": "No column of these files is in doubt."})


def applied(
    files: Iterable[str],
    answers: Mapping[str, Mapping[str, Any]],
    model: str,
    settings: Settings,
    sssom: str | None,
) -> tuple[Answer, Settings]:
    """What came of some answers, and the settings under which they hold from now on."""
    judge = AgentJudge(answers, model)
    mapper = Mapper(settings, judge=judge)
    uses = _uses(files, mapper, settings)
    if unknown := [name for name in answers if name not in judge.asked]:
        raise UsageError(
            f"these paths have no open question {unknown[0]}, so nothing was applied: "
            "call `questions` again"
        )
    refused = {
        name: items
        for name, given in answers.items()
        if (items := sorted(given.keys() - {str(place + 1) for place in judge.choices[name]}))
    }
    answer: Answer = {"applied": sum(map(len, judge.choices.values())), "saved_in": sssom}
    if refused:
        hint = "These items do not exist, or were not given one of the options. Ask again for them."
        answer |= {"refused": refused, "hint": hint}
    if sssom:
        write_sssom(uses, mapper.review, sssom, guesses=False)
        return answer, settings
    earlier = file_at(_SESSION, mapper.review.files)
    draft = Draft(mapper.review, [earlier] if earlier else [])
    held = HeldFile(_SESSION, draft.text(draft.rows(uses, mapper.review, guesses=False)))
    others = [each for each in settings.mapping_files if not isinstance(each, HeldFile)]
    return answer, replace(settings, mappings=[*others, held])


def with_file(settings: Settings, sssom: str) -> Settings:
    """Settings that also read the file for an agent's answers, which is made if it is not there."""
    with locked(sssom):
        if not Path(sssom).exists():
            Draft().write([], sssom)
    files = settings.mapping_files
    is_named = Path(sssom).resolve() in (Path(each).resolve() for each in files)
    return settings if is_named else replace(settings, mappings=[*files, sssom])


def _uses(files: Iterable[str], mapper: Mapper, settings: Settings) -> list[LabelUse]:
    if settings.only_reviewed:
        raise UsageError("this server was started with --only-reviewed, so nothing is in doubt")
    documents = (read_labels(extract(each), mapper, settings, DEFAULTS) for each in files)
    return [use for document in documents for use in label_uses(document)]
