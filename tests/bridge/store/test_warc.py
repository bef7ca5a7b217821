import gzip
import zlib
from io import BytesIO

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from kakehashi.store.arrivals import Failure
from kakehashi.store.warc import read_warcs

PAGE = "<title>山崎</title>".encode()


def record(path="a", body=PAGE, *, status="200 OK", packed=False, warc=None, **headers):
    fields = {"content_type": "text/html"} | headers
    http = StatusAndHeaders(
        status, [(name.replace("_", "-"), value) for name, value in fields.items()], "HTTP/1.1"
    )
    writer = WARCWriter(BytesIO(), gzip=packed)
    writer.write_record(
        writer.create_warc_record(
            f"http://example.org/{path}",
            "response",
            BytesIO(body),
            len(body),
            http_headers=http,
            warc_headers_dict=warc,
        )
    )
    return writer.out.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("warc") / "crawl.warc"

    def read(data, max_bytes=10_000):
        file.write_bytes(data)
        return list(read_warcs([str(file)], max_bytes=max_bytes))

    return read


@pytest.mark.parametrize(
    "archive",
    [
        record(),
        record(packed=True),
        gzip.compress(record("gone", status="404 No") + record()),
        record("photo", content_type="image/png") + record(),
        record(body=gzip.compress(PAGE), content_encoding="gzip"),
        record(content_encoding="gzip"),
        record(body=b"%x\r\n%b\r\n0\r\n\r\n" % (len(PAGE), PAGE), transfer_encoding="chunked"),
        record(transfer_encoding="chunked"),
    ],
    ids=["plain", "gzip", "one member", "image", "encoded", "decoded", "chunked", "unchunked"],
)
def test_a_page_is_read_however_the_crawler_kept_it(read, archive):
    [page] = read(archive)
    assert (page.address, page.source.data) == ("http://example.org/a", PAGE)


@pytest.mark.parametrize(
    "bad",
    [
        record(warc={"WARC-Truncated": "length"}),
        record(body=gzip.compress(PAGE)[:-9], content_encoding="gzip"),
        record(body=gzip.compress(bytes(50_000)), content_encoding="gzip"),
        record(content_length="999"),
        record(body=brotli.compress(PAGE * 9)[:-4], content_encoding="br"),
        record(body=brotli.compress(bytes(50_000)), content_encoding="br"),
    ],
    ids=["marked", "cut", "too large", "short", "cut brotli", "too large brotli"],
)
def test_a_record_without_a_whole_page_is_reported_and_the_rest_go_on(read, bad):
    failure, page = read(bad + record("b"))
    assert isinstance(failure, Failure)
    assert "http://example.org/a" in failure.message
    assert page.address == "http://example.org/b"


@given(packed=st.booleans(), share=st.floats(0, 1))
def test_an_archive_cut_within_a_record_says_so_after_its_whole_pages(read, packed, share):
    first, second = record("a", packed=packed), record("b", packed=packed)
    *pages, failure = read(first + second[: 1 + int(share * (len(second) - 6))])
    assert "cut short" in failure.message
    assert pages
    assert all(page.source.data == PAGE for page in pages)


def test_another_kind_of_file_is_refused(read):
    [failure] = read(PAGE)
    assert "not a WARC file" in failure.message


@pytest.mark.parametrize(
    ("encoding", "body"),
    [
        ("deflate", zlib.compress(PAGE)),
        ("deflate", zlib.compress(PAGE, wbits=-15)),
        ("br", brotli.compress(PAGE)),
        *((encoding, PAGE) for encoding in ("deflate", "br", "zstd", "x-gzip")),
    ],
)
def test_a_body_is_read_whether_or_not_it_is_still_compressed(read, encoding, body):
    [page] = read(record(body=body, content_encoding=encoding))
    assert page.source.data == PAGE


def test_a_sitemap_is_no_page(read):
    assert read(record("sitemap.xml", b"<urlset/>")) == []


def test_the_charset_that_was_served_is_used(store, tmp_path, table):
    body = table(["著者", "年"], ["山崎", "2001"]).encode("euc_jp")
    archive = record(body=body, content_type="text/html; charset=EUC-JP", packed=True)
    (tmp_path / "crawl.warc.gz").write_bytes(archive)
    store.index([tmp_path])
    assert [hit.page for hit in store.search("山崎", "person")] == ["http://example.org/a"]


def test_the_latest_capture_wins_in_any_order_and_stays(store, tmp_path):
    years = [2002, 2003, 2001]
    captures = [
        record(body=b"<title>of %d</title>" % year, warc={"WARC-Date": f"{year}-01-01T00:00:00Z"})
        for year in years
    ]
    (tmp_path / "crawl.warc").write_bytes(b"".join(captures))
    store.index([tmp_path / "crawl.warc"])
    assert store.index([tmp_path / "crawl.warc"]).indexed == 0
    assert [hit.value for hit in store.search("of 200")] == ["of 2003"]


def capture(year, title, path="a"):
    fields = {
        "WARC-Date": f"{year}-01-01T00:00:00Z",
        "WARC-Record-ID": f"<urn:x:{year}>",
        "WARC-Payload-Digest": f"sha1:{title}",
    }
    return record(path, f"<title>of {title}</title>".encode(), warc=fields)


def revisit(path, reference, http="HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"):
    return (
        f"WARC/1.1\r\nWARC-Type: revisit\r\nWARC-Target-URI: http://example.org/{path}\r\n"
        f"WARC-Date: 2009-01-01T00:00:00Z\r\n{reference}\r\n"
        f"Content-Length: {len(http)}\r\n\r\n{http}\r\n\r\n"
    ).encode()


BY_DATE = (
    "WARC-Refers-To-Target-URI: http://example.org/a\r\nWARC-Refers-To-Date: 2001-01-01T00:00:00Z"
)


@pytest.mark.parametrize(
    "reference", ["WARC-Refers-To: <urn:x:2001>", "WARC-Payload-Digest: sha1:spring", BY_DATE]
)
def test_a_revisit_is_a_capture_with_its_originals_body(store, tmp_path, reference):
    (tmp_path / "1.warc").write_bytes(revisit("a", reference) + revisit("b", reference, http=""))
    (tmp_path / "2.warc").write_bytes(capture(2001, "spring") + capture(2002, "summer"))
    assert not store.index(tmp_path).failures
    assert [(hit.page[-1], hit.value) for hit in store.search("of s")] == [
        ("a", "of spring"),
        ("b", "of spring"),
    ]
    assert store.index(tmp_path).indexed == 0


def test_a_revisit_without_its_original_is_reported_unless_the_store_has_that(store, tmp_path):
    (tmp_path / "old.warc").write_bytes(capture(2001, "spring"))
    (tmp_path / "new.warc").write_bytes(revisit("a", BY_DATE) + revisit("b", BY_DATE))
    store.index(tmp_path / "old.warc")
    report = store.index(tmp_path / "new.warc", prune=True)
    [failure] = report.failures
    assert "new.warc: http://example.org/b: a revisit" in failure
    assert (report.unchanged, len(store)) == (1, 1)


def test_an_error_page_with_the_same_digest_is_not_a_revisits_original(read):
    lost = record(
        "z",
        b"<title>of spring</title>",
        status="404 No",
        warc={"WARC-Payload-Digest": "sha1:spring"},
    )
    archive = lost + capture(2001, "spring") + revisit("b", "WARC-Payload-Digest: sha1:spring")
    assert [page.address[-1] for page in read(archive)] == ["a", "b"]
