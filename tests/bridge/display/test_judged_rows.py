"""What the judge has said is kept by a download, and by an update of the file."""

import json

import kakehashi

SHELVES = b"code,label\n1,Picture books\n2,Novels\n3,Maps\n"


def test_a_download_has_the_judges_answers(open_page, download, tmp_path):
    (scheme := tmp_path / "shelves.csv").write_bytes(SHELVES)
    found = kakehashi.reconcile(scheme, ["xqzzy"], judge=lambda prompt: '{"1": "Maps"}')
    found.write_report(tmp_path / "report.html")
    file = download(open_page((tmp_path / "report.html").as_uri()))
    [again] = kakehashi.reconcile(scheme, ["xqzzy"], mappings=file)
    assert (again.match.label, again.decided_by) == ("Maps", "model")


def test_an_update_keeps_them_and_what_was_saved_meanwhile(tmp_path):
    (scheme := tmp_path / "shelves.csv").write_bytes(SHELVES)
    (file := tmp_path / "ours.tsv").write_text("subject_label\tpredicate_id\tobject_id\n")
    found = kakehashi.reconcile(scheme, "xqzzy", mappings=file, judge=lambda _: '{"1": "Maps"}')
    file.write_text(f"# Ask Ann\n{file.read_text()}")
    found.write(file)
    assert "# Ask Ann\n" in file.read_text()
    assert kakehashi.reconcile(scheme, "xqzzy", mappings=file)[0].decided_by == "model"


def test_a_download_has_the_judges_answers_on_headings(report, books, open_page, download):
    def judge(prompt):
        items = (json.loads(line) for line in prompt.split("\n") if line.startswith('{"id"'))
        return json.dumps({x["id"]: "genre" if x["heading"] == "Xqzzy" else None for x in items})

    def read(file):
        [mapping] = (
            m
            for m in kakehashi.enrich(books.encode(), mappings=file).mappings
            if m.label == "Xqzzy"
        )
        return [each.name for each in mapping.terms if each.asserted], mapping.judge

    page = open_page(report(books, judge=judge, judge_model="sage").as_uri())
    assert read(download(page)) == (["schema:genre"], "sage")
    page.locator("article", has_text="Xqzzy").get_by_role("button", name="Reject").click()
    assert read(download(page)) == ([], "")
