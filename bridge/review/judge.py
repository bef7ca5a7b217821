"""The judge: a language model that the user names, to decide what the scores leave in doubt."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol
from weakref import finalize

from ..extract.errors import UsageError
from ..settings import Settings
from .questionnaire import Choices, Questionnaire

log = logging.getLogger("kakehashi")

SURE = 0.9
"""The score from which a link is not put to the judge."""
TRUST = 0.9
"""The score of a link that the judge chose."""
MOST_DOUBTS = 60
"""In one question. More are asked in several."""
_TRIES = 2
_MOST_NONSENSE = 3
"""The questions in a row with no sound answer, after which no more are sent."""
_TOKENS = 8_000
"""Room for a model to think before it answers, and a bound on one that never stops."""
CHOSEN_BY = "chosen by the language model "
"""Begins the evidence for its choice."""


class Answerer(Protocol):
    """Whatever answers the judge's questions: the `Judge`, or an agent in its place."""

    room: int

    @property
    def model(self) -> str: ...
    def ask(self, questionnaire: Questionnaire, *, sends: str, about: str) -> Choices: ...


class Judge:
    """Asks, checks the answers, and says what went wrong. It never raises for a bad answer."""

    room = 150_000
    """The characters that a question may spend on the options that its doubts share."""

    def __init__(
        self,
        source: str | Callable[[str], str],
        model: str | None = None,
        timeout: float = Settings.judge_timeout,
    ) -> None:
        """`source` is the URL of a service, or a function from a prompt to the reply."""
        from .chat import ChatModel

        if not isinstance(source, str) and not callable(source):
            raise UsageError("judge takes a URL, or a function from a prompt to the reply")
        self._source = ChatModel(source, model, timeout) if isinstance(source, str) else source
        self._model = model
        self._announced: set[str] = set()
        self._answered: dict[str, Choices] = {}
        self._failures = 0

    @staticmethod
    def of(settings: Settings) -> "Judge | None":
        """The judge that the settings name, if they name one.

        All the stages of a run get the same, so that a judge that is down is waited for once.
        """
        if settings.judge is not None and id(settings) not in _judges:
            judge = Judge(settings.judge, settings.judge_model, settings.judge_timeout)
            _judges[id(settings)] = judge
            finalize(settings, _judges.pop, id(settings))
        return _judges.get(id(settings))

    @property
    def model(self) -> str:
        """The name to keep with its answers. A server may give it only with the first of them."""
        if callable(self._source):
            return self._model or str(getattr(self._source, "__name__", "function"))
        return self._source.name

    def ask(self, questionnaire: Questionnaire, *, sends: str, about: str) -> Choices:
        """The judge's choices. A doubt without a sound answer is left out, with a warning,
        or with an error if the service failed or no answer was sound.

        Args:
            questionnaire: The doubts, of any number.
            sends: What leaves the machine, in plain words. The user is told before it first does.
            about: The file or table, for messages.
        """
        choices: Choices = {}
        for start in range(0, len(questionnaire.doubts), MOST_DOUBTS):
            part = replace(questionnaire, doubts=questionnaire.doubts[start : start + MOST_DOUBTS])
            if part.prompt not in self._answered and self._failures < _MOST_NONSENSE:
                self._announce(sends)
                self._answered[part.prompt] = self._choices(part, about)
            choices |= {start + n: key for n, key in self._answered.get(part.prompt, {}).items()}
        return choices

    def _announce(self, sends: str) -> None:
        if sends not in self._announced and not callable(self._source):
            self._announced.add(sends)
            log.warning("sending to the judge at %s: %s", self._source.place, sends)

    def _choices(self, questionnaire: Questionnaire, about: str) -> Choices:
        from .chat import JudgeError

        choices: Choices = {}
        left = list(range(len(questionnaire.doubts)))
        cause, is_lasting, has_failed = "its answer was not one of the options", False, False
        try:
            for attempt in range(_TRIES):
                rest = replace(questionnaire, doubts=[questionnaire.doubts[n] for n in left])
                found = rest.choices(self._reply(rest, is_again=attempt > 0))
                choices |= {left[place]: key for place, key in found.items()}
                if not (left := [place for place in left if place not in choices]):
                    break
        except JudgeError as error:
            cause, is_lasting, has_failed = str(error), error.is_lasting, True
        self._failures = _MOST_NONSENSE if is_lasting else 0 if choices else self._failures + 1
        if left:
            count = f"{len(left)} of {len(questionnaire.doubts)}"
            end = "; it is asked nothing more" if self._failures >= _MOST_NONSENSE else ""
            say = log.error if has_failed or not choices else log.warning
            say("%s: the judge left %s as they were, since %s%s", about, count, cause, end)
        return choices

    def _reply(self, questionnaire: Questionnaire, *, is_again: bool) -> str:
        # The same prompt would get the same nonsense.
        again = "\nAn earlier reply was not in this form, so keep to it." if is_again else ""
        prompt = questionnaire.prompt + again
        if not callable(self._source):
            return self._source.complete(prompt, questionnaire.schema, _TOKENS)
        if not isinstance(reply := self._source(prompt), str):
            raise UsageError(f"the judge must return text, not {type(reply).__name__}")
        return reply


_judges: dict[int, Judge] = {}
"""By the identity of each run's settings, for as long as those live."""
