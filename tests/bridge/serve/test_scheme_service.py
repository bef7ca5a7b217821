import json
import re
import subprocess
import sys

import httpx
import pytest

MARKUP = "<script>alert(1)</script>"
SCHEME = f"""code,name,parent,definition
13,東京都,,
34,広島県,,
13206,府中市,13,{MARKUP}
34208,府中市,34,
34202,呉市,34,
"""
OPENREFINE = "http://127.0.0.1:3333"


@pytest.fixture(scope="module")
def service(store, tmp_path_factory):
    pytest.importorskip("starlette")
    pytest.importorskip("uvicorn")
    scheme = tmp_path_factory.mktemp("scheme") / "places.csv"
    scheme.write_text(SCHEME, "utf-8")
    options = ["--scheme", scheme, "--store", store, "--port", "0"]
    command = [sys.executable, "-P", "-m", "kakehashi", "serve", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as session:
                yield session
        finally:
            server.terminate()


def asked(service, **query):
    answer = service.post("/reconcile", data={"queries": json.dumps({"q": query})})
    return [(each["id"].partition("#")[2], each["match"]) for each in answer.json()["q"]["result"]]


def test_a_query_gets_its_concept_and_a_property_tells_namesakes_apart(service):
    assert asked(service, query="吳市") == [("34202", True)]
    assert asked(service, query="府中市") == [("13206", False), ("34208", False)]
    where = [{"pid": "http://www.w3.org/2004/02/skos/core#broader", "v": "広島県"}]
    assert asked(service, query="府中市", properties=where, limit=1) == [("34208", True)]
    assert asked(service, query="呉市", type="urn:no-such-type") == []


def test_what_the_manifest_names_is_there(service):
    manifest = service.get("/reconcile").json()
    entity = manifest["suggest"]["entity"]
    found = service.get(entity["service_url"] + entity["service_path"], params={"prefix": "府"})
    first, second = found.json()["result"]
    assert (first["description"], second["description"]) == (f"東京都: {MARKUP}", "広島県")
    preview = service.get(manifest["preview"]["url"].partition("?")[0], params={"id": first["id"]})
    assert "府中市" in preview.text and MARKUP not in preview.text
    proposed = service.get("/reconcile/properties").json()["properties"]
    extend = json.dumps({"ids": [second["id"]], "properties": proposed})
    [row] = service.post("/reconcile", data={"extend": extend}).json()["rows"].values()
    assert [{"str": "34208"}] in row.values()


@pytest.mark.parametrize(
    "queries", ["{", "[]", '{"q": 1}', '{"q": {"limit": "x"}}', '{"q": {"properties": [1]}}']
)
def test_a_bad_batch_is_refused_with_its_cause(service, queries):
    answer = service.get("/reconcile", params={"queries": queries})
    assert (answer.status_code, answer.json()["status"]) == (400, "error")


def test_only_loopback_pages_may_read_and_only_these_routes(service):
    def allowed(path, origin, **params):
        answer = service.get(path, headers={"Origin": origin}, params=params)
        assert answer.status_code == 200 and not answer.text.startswith("f(")
        return answer.headers.get("access-control-allow-origin")

    assert allowed("/reconcile", OPENREFINE) == OPENREFINE
    assert allowed("/reconcile/suggest/type", OPENREFINE) == OPENREFINE
    assert allowed("/reconcile", "http://localhost.example.org", callback="f") is None
    assert allowed("/reconcile", "null") is None
    assert allowed("/sparql", OPENREFINE, query="ASK {}") is None
    assert allowed("/", OPENREFINE) is None
