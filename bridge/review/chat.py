"""A language model behind an OpenAI-compatible `/chat/completions`. Importing it loads httpx."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from time import monotonic, sleep
from typing import Any

import httpx

from ..extract.errors import KakehashiError, UsageError
from ..output.columns import printable

KEY = "KAKEHASHI_JUDGE_KEY"
_PATH = "/chat/completions"
_PAUSES = (1.0, 4.0)
"""The seconds before each further try, unless the server names its own."""
_LONGEST_PAUSE = 60
_CONNECTING = 10
_LARGEST_ANSWER = 2_000_000
_LEAST_CONTEXT = 2_000
_MOST_CHARACTERS_A_TOKEN = 7
"""Our prompts have two to five. A server that counts fewer tokens has dropped a part."""


class JudgeError(KakehashiError):
    """A question got no answer."""

    def __init__(self, cause: str, *, is_lasting: bool = True) -> None:
        super().__init__(cause)
        self.is_lasting = is_lasting
        """Whether another question would fare no better."""


class ChatModel:
    """Sends a prompt, and tries again within bounds if the server is busy."""

    def __init__(self, url: str, model: str | None, timeout: float) -> None:
        self._url = _endpoint(url)
        self.place = str(self._url.copy_with(userinfo=b"", query=None))
        """Its address, without what may be secret."""
        self._model = model
        self.name = model or self._url.host
        """The name that the user gave, else the one that the server gives."""
        self._timeout = timeout
        self._key = os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise UsageError(f"${KEY} has a character that no key has")
        self._is_plain = False

    def complete(self, prompt: str, schema: Mapping[str, Any], longest: int) -> str:
        """The model's reply, of at most `longest` tokens. Raises `JudgeError` if there is none."""
        plain: dict[str, Any] = {"messages": [{"role": "user", "content": prompt}]}
        plain |= {"model": self._model} if self._model else {}
        form = {"name": "answer", "strict": True, "schema": schema}
        strict = {
            "temperature": 0,
            "max_tokens": longest,
            "response_format": {"type": "json_schema", "json_schema": form},
        }
        status, body = self._post(plain if self._is_plain else plain | strict)
        if status in (400, 422) and not self._is_plain:
            # Each service refuses some of these options, and none needs them.
            status, body = self._post(plain)
            self._is_plain = status == 200
        if status != 200:
            raise JudgeError(self._refusal(status, body), is_lasting=status not in (400, 413, 422))
        return self._content(body, prompt)

    def _post(self, request: Mapping[str, Any]) -> tuple[int, bytes]:
        pauses = iter(_PAUSES)
        while True:
            pause = next(pauses, None)
            try:
                response, body = self._exchange(request)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                raise JudgeError(f"cannot connect: {error}") from None
            except (httpx.TimeoutException, TimeoutError):
                cause = f"no answer in {self._timeout:g} seconds: --judge-timeout allows more"
                raise JudgeError(cause) from None
            except httpx.HTTPError as error:
                if pause is None:
                    raise JudgeError(f"the connection failed: {error}") from None
            else:
                if pause is None or not (response.status_code == 429 or response.is_server_error):
                    return response.status_code, body
                with suppress(ValueError):
                    pause = max(0, float(response.headers.get("retry-after", "")))
                if pause > _LONGEST_PAUSE:
                    return response.status_code, body
            sleep(pause)

    def _exchange(self, request: Mapping[str, Any]) -> tuple[httpx.Response, bytes]:
        """No redirect is followed, so the data and the key go only where the user said."""
        deadline, body = monotonic() + self._timeout, bytearray()
        with httpx.stream(
            "POST",
            self._url,
            json=request,
            headers={"authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx.Timeout(self._timeout, connect=min(self._timeout, _CONNECTING)),
            # What is meant for this machine must not leave it through a proxy.
            trust_env=not _is_local(self._url.host),
        ) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if monotonic() > deadline:
                    raise TimeoutError
                if len(body) > _LARGEST_ANSWER:
                    raise JudgeError(f"its answer is larger than {_LARGEST_ANSWER:,} bytes")
        return response, bytes(body)

    def _content(self, body: bytes, prompt: str) -> str:
        try:
            reply = json.loads(body)
            content = reply["choices"][0]["message"]["content"] or ""
            read = int((reply.get("usage") or {}).get("prompt_tokens") or 0)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return ""
        # Ollama drops what does not fit its context without a word. That is a power of two.
        is_full = 1 in (read.bit_count(), (read + 1).bit_count())
        if read >= _LEAST_CONTEXT and (is_full or read < len(prompt) / _MOST_CHARACTERS_A_TOKEN):
            cause = f"it read only {read:,} tokens of the question: give the model a longer context"
            raise JudgeError(cause, is_lasting=False)
        if not self._model and isinstance(name := reply.get("model"), str) and name:
            # llama.cpp gives the path of its file, which is nobody else's business.
            self.name = name.replace("\\", "/").rpartition("/")[2][:100]
        return content if isinstance(content, str) else json.dumps(content)

    def _refusal(self, status: int, body: bytes) -> str:
        said: Any = body.decode(errors="replace")
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            said = json.loads(said)["error"]
            said = said["message"]
        text = " ".join(str(said).replace(self._key or "\0", "…").split())
        hint = {
            401: f"check ${KEY}",
            403: f"check ${KEY}",
            404: "check --judge-model, and that the URL ends as the service's does, often in /v1",
        }.get(status)
        if status == 400 and not self._model and "model" in text:
            hint = "name one with --judge-model"
        answered = f"it answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
        return ": ".join(filter(None, (answered, printable(text[:200]), hint)))


def _endpoint(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, ValueError):
        parsed = httpx.URL(url)
        if parsed.scheme in ("http", "https") and parsed.host and (parsed.port or 0) < 2**16:
            return parsed.copy_with(path=parsed.path.rstrip("/").removesuffix(_PATH) + _PATH)
    raise UsageError("--judge takes a URL, such as http://localhost:11434/v1")


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"
