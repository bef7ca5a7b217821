from pathlib import Path

from kakehashi import link


def test_a_row_may_name_records_as_link_prints_them(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    Path("city.csv").write_text("title,author\nEmma,Austen\nKim,Kipling\n")
    Path("museum.csv").write_text("title,author\nEmma,Austen\nUlysses,Joyce\n")
    (file := Path("links.tsv")).write_text(
        "subject_id\tpredicate_id\tobject_id\n"
        "city.csv#table-1-row-2\towl:sameAs\tmuseum.csv#table-1-row-2\n"
    )
    links = link(["city.csv", "museum.csv"], mappings=file)
    assert [[each.name for each in cluster.records] for cluster in links][1] == ["Kim", "Ulysses"]
    assert caplog.messages == []
    links.write(file)
    assert file.read_text().count("city:table-1-row-2") == 1
    assert "museum:table-1-row-2" in file.read_text()
