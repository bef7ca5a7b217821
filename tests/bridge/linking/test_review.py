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


def test_a_decision_follows_its_records_when_rows_move_and_never_reaches_others(
    tmp_path, monkeypatch, caplog
):
    def linked(*titles):
        Path("city.csv").write_text("title,author\n" + "".join(f"{t},Anon\n" for t in titles))
        links = link(["city.csv", "museum.csv"], mappings="links.tsv")
        links.write("links.tsv")
        return [[each.name for each in cluster.records] for cluster in links]

    monkeypatch.chdir(tmp_path)
    Path("museum.csv").write_text("title,author\nEmma,Anon\nUlysses,Anon\n")
    (file := Path("links.tsv")).write_text("subject_id\tpredicate_id\tobject_id\n")
    assert linked("Emma", "Ulysses") == [["Emma", "Emma"], ["Ulysses", "Ulysses"]]
    file.write_text(file.read_text().replace("Emma\towl:sameAs\t", "Emma\towl:sameAs\tNot"))
    assert linked("Kim", "Ulysses", "Emma") == [["Ulysses", "Ulysses"]]
    assert ("city:table-1-row-3\tEmma" in file.read_text(), caplog.messages) == (True, [])
    file.write_text(
        file.read_text()
        .replace("\tNot", "\t")
        .replace("CompositeMatching", "ManualMappingCuration")
    )
    assert linked("Kim", "Ulysses", "Walden") == [["Ulysses", "Ulysses"]]
    assert "no longer under that id and name" in caplog.text
