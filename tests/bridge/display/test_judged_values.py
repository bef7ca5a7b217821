"""What the judge has said of values is kept by a download, and by an update of the file."""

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
