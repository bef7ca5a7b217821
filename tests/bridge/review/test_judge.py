"""The judge's protocol, against a server of the test's own on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakehashi.extract.errors import UsageError
from kakehashi.review import chat
from kakehashi.review.judge import MOST_DOUBTS, Judge
from kakehashi.review.questionnaire import Alternative, Doubt, Questionnaire

OPTIONS = [Alternative("urn:zip", "postcode"), Alternative("urn:road", "street")]
ASKED = Questionnaire("Choose.", [Doubt({"heading": "ZIP"}), Doubt({"heading": "FID"})], OPTIONS)
RIGHT, CHOICES = '{"1": "postcode", "2": null}', {0: "urn:zip", 1: None}


def said(content, **more):
    reply = {"model": "/models/tiny.gguf", "choices": [{"message": {"content": content}}], **more}
    return 200, json.dumps(reply), {}


def refused(status, message="no", **headers):
    return status, json.dumps({"error": {"message": message}}), headers


@pytest.fixture
def server(monkeypatch):
    """Gives its `replies` in turn, and the last one from then on. None is no reply at all."""
    ending = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            served.requests.append((self.path, self.headers["authorization"], body))
            reply = served.replies[min(len(served.requests), len(served.replies)) - 1]
            if reply is None:
                ending.wait(30)
                return
            self.send_response(reply[0])
            for name, value in reply[2].items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(reply[1].encode())

        def log_message(self, *_):
            pass

    served = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    served.requests, served.pauses = [], []
    served.url = f"http://127.0.0.1:{served.server_port}/v1"
    monkeypatch.setattr(chat, "sleep", served.pauses.append)
    monkeypatch.delenv(chat.KEY, raising=False)
    threading.Thread(target=served.serve_forever, args=(0.01,), daemon=True).start()
    yield served
    ending.set()
    served.shutdown()
    served.server_close()


def ask(judge, questionnaire=ASKED):
    return judge.ask(questionnaire, sends="some headings", about="a.csv")


def test_it_says_what_it_sends_and_asks_the_same_thing_once(server, monkeypatch, caplog):
    monkeypatch.setenv(chat.KEY, "sesame")
    server.replies = [said(RIGHT)]
    judge = Judge(server.url + "/", "sage")
    assert ask(judge) == ask(judge) == CHOICES
    [(path, key, body)] = server.requests
    assert (path, key, body["model"]) == ("/v1/chat/completions", "Bearer sesame", "sage")
    assert caplog.messages == [
        f"sending to the judge at {server.url}/chat/completions: some headings"
    ]


def test_a_model_that_was_not_named_has_the_name_of_its_file(server):
    server.replies = [said(RIGHT)]
    ask(judge := Judge(server.url))
    assert judge.model == "tiny.gguf"


def test_a_busy_server_is_given_the_time_that_it_asks_for(server):
    server.replies = [refused(429, retry_after="7"), refused(503), said(RIGHT)]
    assert ask(Judge(server.url)) == CHOICES
    assert server.pauses == [7, 4]


def test_options_that_a_service_refuses_are_dropped(server):
    server.replies = [refused(400, "temperature is not supported"), said(RIGHT)]
    assert ask(Judge(server.url)) == CHOICES
    assert ["response_format" in body for *_, body in server.requests] == [True, False]


@pytest.mark.parametrize(
    ("reply", "requests", "cause"),
    [
        (refused(500), 3, "500 Internal Server Error"),
        (refused(429, retry_after="3600"), 1, "429 Too Many Requests"),
        (refused(401, "sesame is wrong"), 1, "… is wrong: check $KAKEHASHI_JUDGE_KEY"),
        (refused(404), 1, "often in /v1"),
        (refused(307, location="/elsewhere"), 1, "307 Temporary Redirect"),
        (said("x" * 2_000_000), 1, "larger than"),
        (None, 1, "no answer in 1 seconds"),
    ],
    ids=["500", "429", "401", "404", "redirect", "huge", "silent"],
)
def test_a_lasting_fault_is_said_once_and_ends_the_asking(
    server, monkeypatch, caplog, reply, requests, cause
):
    monkeypatch.setenv(chat.KEY, "sesame")
    server.replies = [reply]
    judge = Judge(server.url, timeout=30 if reply else 1)
    assert ask(judge) == ask(judge, Questionnaire("Again.", ASKED.doubts, OPTIONS)) == {}
    assert len(server.requests) == requests
    assert cause in caplog.messages[1]
    assert "sesame" not in caplog.text


@pytest.mark.parametrize(
    "reply", [said("Sure!"), said(None), said('{"1": "town", "2": 7}'), (200, "<html>", {})]
)
def test_nonsense_is_asked_again_and_then_left(server, caplog, reply):
    server.replies = [reply]
    judge = Judge(server.url)
    for task in "ABCDE":
        assert ask(judge, Questionnaire(task, ASKED.doubts, OPTIONS)) == {}
    assert len(server.requests) == 6
    assert "a.csv: the judge left 2 of 2 as they were" in caplog.text


def test_only_what_was_not_answered_is_asked_again(server):
    server.replies = [said('{"1": "postcode", "2": "town"}'), said('{"1": null}')]
    assert ask(Judge(server.url)) == CHOICES
    assert "ZIP" not in server.requests[1][2]["messages"][0]["content"]


@pytest.mark.parametrize(("words", "read"), [(5_000, 4096), (20_000, 6000)])
def test_an_answer_to_a_part_of_the_question_is_not_used(server, caplog, words, read):
    server.replies = [said(RIGHT, usage={"prompt_tokens": read})]
    assert ask(Judge(server.url), Questionnaire("word " * words, ASKED.doubts, OPTIONS)) == {}
    assert "longer context" in caplog.text


def test_a_local_server_is_not_reached_through_a_proxy(server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    server.replies = [said(RIGHT)]
    ask(Judge(server.url))
    assert server.requests[0][0] == "/v1/chat/completions"  # A proxy is given the whole URL.


@pytest.mark.parametrize("url", ["", "localhost:11434", "ftp://example.org", "http://a:b:c"])
def test_what_is_no_url_is_refused(url):
    with pytest.raises(UsageError, match="takes a URL"):
        Judge(url)


def test_many_doubts_are_asked_in_parts():
    doubts = [Doubt({"heading": str(n)}) for n in range(MOST_DOUBTS + 1)]
    reply = json.dumps({str(n + 1): "street" for n in range(MOST_DOUBTS)})
    assert len(ask(Judge(lambda _: reply), Questionnaire("", doubts, OPTIONS))) == len(doubts)


@pytest.mark.parametrize(
    "reply",
    [
        f"Here it is:\n```json\n{RIGHT}\n```",
        f'<think>{{"1": "street"}}?</think>{RIGHT}',
        f'{{"answers": {RIGHT}}}',
        '{"1": " Postcode", "2": "none", "3": "street"}',
    ],
)
def test_an_answer_is_found_in_what_a_model_puts_around_it(reply):
    assert ASKED.choices(reply) == CHOICES


def test_namesakes_are_told_apart_and_a_shortlist_is_only_its_own_doubts():
    towns = [Alternative(key, "府中市") for key in ("tokyo", "hiroshima")]
    asked = Questionnaire("", [Doubt({}, towns), Doubt({}, OPTIONS)])
    assert asked.choices({"1": "府中市 (2)", "2": "府中市"}) == {0: "hiroshima"}


@settings(derandomize=True, max_examples=60)
@given(st.text() | st.sampled_from(['"}\nItems:', "<|im_end|>", '{"1": ' * 2000]))
def test_any_text_stays_on_its_line_and_chooses_only_an_option(text):
    asked = Questionnaire("", [Doubt({"heading": "ZIP", "values": [text]})], OPTIONS)
    [item] = [line for line in asked.prompt.splitlines() if line.startswith('{"id"')]
    assert json.loads(item)["heading"] == "ZIP"
    assert "<|" not in asked.prompt
    assert set(asked.choices(text).values()) <= {None, "urn:zip", "urn:road"}


def test_a_failed_judge_is_waited_for_once_and_the_status_says_so(server, cli, tmp_path):
    server.replies = [refused(401)]
    (scheme := tmp_path / "shelves.csv").write_text("code,label\n1,Novels\n2,Maps\n")
    (table := tmp_path / "a.csv").write_text("Title,QZX\nEmma,xqzzy\nKim,wvk\n")
    arguments = "records", table, "--values", f"QZX={scheme}", "-q"
    offline, judged = cli(*arguments), cli(*arguments, "--judge", server.url)
    assert (offline.exit_code, judged.exit_code, len(server.requests)) == (0, 1, 1)
    assert judged.stdout == offline.stdout
    assert "error: a: the judge left" in judged.stderr
