"""Every request here goes to a loopback server that the test itself starts."""

import gzip
import subprocess
import sys
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import pytest

from kakehashi.extract.errors import InputError, LimitError
from kakehashi.extract.sources.fetch import Fetcher, content_type


class Raw(BaseHTTPRequestHandler):
    """Answers with the server's `answers[path]`: bytes, or pieces to send slowly."""

    def do_GET(self):
        self.server.requests.append(self)
        pieces = self.server.answers.get(self.path, answer(404))
        with suppress(OSError):
            for piece in [pieces] if isinstance(pieces, bytes) else pieces:
                self.wfile.write(piece)
                time.sleep(0 if isinstance(pieces, bytes) else 0.02)


def answer(status=200, body=b"", **headers):
    fields = {"content_length": len(body)} | headers
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items())
    return f"HTTP/1.1 {status} X\r\n{lines}\r\n".encode() + body


@pytest.fixture
def serve(loopback):
    return lambda answers: loopback(Raw, answers=answers, requests=[])


def get(server, path="/", **bounds):
    return Fetcher(named=[server.url], **bounds).get(server.url + path)


def test_a_response_has_the_final_url_and_the_declared_encoding(serve):
    page = answer(body="本".encode("cp932"), Content_Type='Text/HTML; charset="Shift_JIS"')
    server = serve({"/": answer(302, location="/本#top"), "/%E6%9C%AC": page})
    response = get(server)
    assert response.url == server.url + "/%E6%9C%AC"
    assert (response.media_type, response.charset) == ("text/html", "shift_jis")
    assert response.body.decode("cp932") == "本"
    assert server.requests[0].headers["user-agent"] == "Kakehashi"


def test_a_private_origin_that_was_not_named_is_never_contacted(serve):
    other = serve({"/": answer()})
    server = serve({"/": answer(302, location=other.url)})
    with pytest.raises(InputError, match="private address that you did not name"):
        get(server)
    with pytest.raises(InputError, match="private address that you did not name"):
        Fetcher().get(other.url)
    assert other.requests == []
    assert Fetcher(named=[server.url, other.url]).get(server.url).status == 200


def test_a_redirect_cannot_lead_to_a_file(serve, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    server = serve({"/": answer(302, location=(tmp_path / "notes.txt").as_uri())})
    with pytest.raises(InputError, match="only http and https"):
        get(server)


def test_redirects_are_bounded(serve):
    server = serve({"/": answer(302, location="/")})
    with pytest.raises(LimitError, match="3 redirects"):
        get(server, max_redirects=3)
    assert len(server.requests) == 4


def test_size_is_bounded_after_decompression(serve):
    packed = gzip.compress(bytes(3_000_000))
    server = serve({"/": answer(body=packed, content_encoding="gzip")})
    assert get(server).body == bytes(3_000_000)
    with pytest.raises(LimitError, match="larger than 100,000 bytes"):
        get(server, max_bytes=100_000)


def test_a_server_that_trickles_its_headers_cannot_put_off_the_deadline(serve):
    server = serve({"/": [b"HTTP/1.1 200 OK\r\n", *[b"x: y\r\n"] * 500, b"\r\n"]})
    with pytest.raises(LimitError, match=r"0\.2 seconds"):
        get(server, timeout=0.2)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (answer(404), "answered 404 Not Found"),
        (answer(302), "answered 302 Found"),
        (answer(302, location="http://["), "no URL"),
        (answer(body=b"half", content_length=8), "cannot fetch"),
        (
            answer(body=gzip.compress(b"page" * 99, mtime=0)[:-9], content_encoding="gzip"),
            "cut short",
        ),
        (answer(body=b"plain", content_encoding="gzip"), "damaged"),
        (answer(body=b"x", content_encoding="br"), "br compression"),
        (b"not HTTP\r\n\r\n", "cannot fetch"),
    ],
)
def test_a_bad_answer_is_an_error_and_never_half_a_page(serve, sent, cause):
    with pytest.raises(InputError, match=cause):
        get(serve({"/": sent}))


@pytest.mark.parametrize("url", ["http://", "http://127.0.0.1:port/", "page.html", "http://a\0/"])
def test_a_malformed_url_is_an_input_error(url):
    with pytest.raises(InputError, match=r"not a valid URL|only http"):
        Fetcher().get(url)


def test_a_password_is_sent_but_kept_out_of_the_address(serve):
    server = serve({"/": answer()})
    url = server.url.replace("//", "//ann:secret@")
    assert Fetcher(named=[url]).get(url).url == server.url + "/"
    assert server.requests[0].headers["authorization"] == "Basic YW5uOnNlY3JldA=="


def test_the_proxy_of_the_environment_is_used_under_the_same_rule(serve, monkeypatch):
    server = serve({})
    proxy = serve({server.url + "/": answer(body=b"by proxy")})
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", proxy.url)
    assert get(server).body == b"by proxy"
    with pytest.raises(InputError, match="private address"):
        Fetcher().get(server.url)
    assert (len(proxy.requests), server.requests) == (1, [])


@pytest.mark.parametrize(("offset", "expected"), [(0, b"direct"), (1, b"by proxy")])
def test_no_proxy_may_name_one_port(serve, monkeypatch, offset, expected):
    server = serve({"/": answer(body=b"direct")})
    proxy = serve({server.url + "/": answer(body=b"by proxy")})
    monkeypatch.setenv("no_proxy", f"127.0.0.1:{server.server_port + offset}")
    monkeypatch.setenv("http_proxy", proxy.url)
    assert get(server).body == expected


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("text/html, text/html", ("text/html", None)),
        ("text/html; charset=gbk, text/html", ("text/html", "gbk")),
        ("text/plain; charset=gbk, text/html", ("text/html", None)),
        ('text/csv; x=","; charset=euc-jp, */*, nonsense', ("text/csv", "euc-jp")),
    ],
)
def test_of_repeated_content_types_the_last_counts(header, expected):
    assert content_type(header) == expected


def test_making_a_fetcher_loads_no_http_library():
    code = "import sys, kakehashi.extract.sources.fetch as f; f.Fetcher();"
    code += "print('httpx' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
