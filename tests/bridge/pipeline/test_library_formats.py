"""The libraries' formats, exports and other tools' graphs, from their bytes to their records."""

# ruff: noqa: E501

import html
import json

import pymarc
import pytest

import kakehashi
from kakehashi.data import FOLDER, knowledge
from kakehashi.extract import extract
from kakehashi.extract.errors import InputError
from kakehashi.extract.nested.catalogue_text import publication_date, without_life_dates
from kakehashi.extract.nested.roles import roles_stated
from kakehashi.extract.rdf.terms import expand
from kakehashi.mapping import Mapper

PREFIXES = knowledge("crosswalks/index")["namespaces"]
XMLNS = " ".join(f'xmlns:{prefix}="{iri}"' for prefix, iri in PREFIXES.items())

NDL = f"""<rdf:RDF {XMLNS}>
<dcndl:BibAdminResource rdf:about="https://example.org/1"><dcterms:description>type : book</dcterms:description>
 <dcndl:record rdf:resource="https://example.org/1#material"/></dcndl:BibAdminResource>
<dcndl:BibResource rdf:about="https://example.org/1#material"><dcterms:title>川の本</dcterms:title>
 <dc:title><rdf:Description><rdf:value>川の本</rdf:value>
  <dcndl:transcription>カワ ノ ホン</dcndl:transcription></rdf:Description></dc:title>
 <dcterms:creator><foaf:Agent rdf:about="https://example.org/a"><foaf:name>Reed, Ann</foaf:name></foaf:Agent></dcterms:creator>
 <dcterms:creator><foaf:Agent><foaf:name>甲野, 一郎, 1946-</foaf:name></foaf:Agent></dcterms:creator>
 <dc:creator>アン・リード 著</dc:creator><dc:creator>甲野一郎 訳</dc:creator>
 <dcterms:publisher><foaf:Agent><foaf:name>青葉堂</foaf:name></foaf:Agent></dcterms:publisher>
 <dcterms:date>2010.4</dcterms:date><dcterms:issued>2010</dcterms:issued>
 <dcndl:materialType rdf:resource="http://ndl.go.jp/ndltype/Book" rdfs:label="図書"/></dcndl:BibResource>
<dcndl:BibResource rdf:about="https://example.org/1#material"><dcndl:record rdf:resource="https://example.org/1#item"/></dcndl:BibResource>
<dcndl:Item rdf:about="https://example.org/1#item"><dcterms:description>On loan</dcterms:description></dcndl:Item>
</rdf:RDF>"""
RIVERS = {"@type": "Book", "name": "川の本", "alternateName": "カワ ノ ホン", "publisher": "青葉堂"}
CREDITED = RIVERS | {"author": "Reed, Ann", "translator": "甲野, 一郎", "datePublished": "2010-04"}

DC = f"""<o:dc xmlns:o="http://www.openarchives.org/OAI/2.0/oai_dc/" {XMLNS}><dc:title>Piers</dc:title>
<dc:creator>Holt, Sandy, 1950-</dc:creator><dc:date>2024-07-16T14:13:02Z</dc:date><dc:date>1999</dc:date>
<dc:type>info:eu-repo/semantics/doctoralThesis</dc:type><dc:language>eng</dc:language></o:dc>"""


def sru(data, total=1):
    records = f"<records><record><recordData>{data}</recordData></record></records>" * bool(data)
    count = f"<numberOfRecords>{total}</numberOfRecords>"
    root = 'searchRetrieveResponse xmlns="http://www.loc.gov/zing/srw/"'
    return f"<{root}>{count}{records}</searchRetrieveResponse>"


def oai(body):
    return f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{body}</OAI-PMH>'


def marc(*lines, status="n"):
    record = pymarc.Record(leader=f"00000{status}am a2200000 a 4500")
    for line in lines:
        tag, *parts = line.split("$")
        subfields = [pymarc.Subfield(each[0], each[1:]) for each in parts]
        record.add_field(pymarc.Field(tag, pymarc.Indicators(" ", " "), subfields))
    return record


JAPAN_MARC = marc(
    "020$a9780306406157 (pbk.) :",
    "245$6880-01$a川の本 /$cアン・リード 著 ; 甲野一郎 訳.",
    "260$a東京 :$b青葉堂,$c2010.4.",
    "700$aReed, Ann.",
    "700$6880-02$a甲野, 一郎,$d1946-",
    "700$aTwain, Mark.$tRoughing it.",
    "880$6245-01/1$aカワ ノ ホン.",
    "880$6700-02/1$aコウノ, イチロウ,$d1946-",
)
MARC_RECORD = CREDITED | {"isbn": "9780306406157", "translator.alternateName": "コウノ, イチロウ"}

WEKO = """#ItemType,紀要論文(3),https://example.org/items/jsonschema/3
#.id,.metadata.pubdate,.metadata.i1[0].s1,.metadata.i1[0].s2,.metadata.i1[1].s1,.metadata.i1[1].s2,\
.metadata.i2[0].creatorNames[0].creatorName,.metadata.i2[0].creatorNames[1].creatorName,\
.metadata.i2[1].creatorNames[0].creatorName,.metadata.i3[0].s1,.metadata.i3[0].s2,.metadata.i4.resourcetype
#ID,公開日,タイトル[0].タイトル,タイトル[0].言語,タイトル[1].タイトル,タイトル[1].言語,\
作成者[0].作成者姓名[0].姓名,作成者[0].作成者姓名[1].姓名,作成者[1].作成者姓名[0].姓名,\
Date[0].日付タイプ,Date[0].日付,資源タイプ.資源タイプ
#
#,Required
1,2024-01-01,棚田,ja,タナダ,ja-Kana,"甲野, 一郎","Kono, Ichiro","乙山, 花子",Issued,1999-03,departmental bulletin paper
"""

SAMPLES = {
    "sru.xml": (sru(NDL), CREDITED),
    "packed.xml": (sru(html.escape(NDL)), CREDITED),
    "graph.rdf": (NDL, CREDITED | {"creator": None, "datePublished": "2010"}),
    "binary.mrc": (JAPAN_MARC.as_marc() + marc("245$aGone", status="d").as_marc(), MARC_RECORD),
    "marc.xml": (pymarc.record_to_xml(JAPAN_MARC, namespace=True), MARC_RECORD),
    "oai.xml": (
        oai(f"""<ListRecords><record><header status="deleted"/></record>
        <record><metadata>{DC}</metadata></record><resumptionToken/></ListRecords>"""),
        {"@type": "Thesis", "creator": "Holt, Sandy", "datePublished": "1999", "inLanguage": "eng"},
    ),
    "mods.xml": (
        """<mods xmlns="http://www.loc.gov/mods/v3"><titleInfo><nonSort>The </nonSort><title>weir</title>
        <subTitle>a study</subTitle></titleInfo><name><namePart type="given">Ann</namePart>
        <namePart type="family">Reed</namePart></name><name><namePart>Gray, Nat</namePart>
        <role><roleTerm>trl</roleTerm></role></name><name><namePart>Moss, Ida</namePart>
        <role><roleTerm>Former owner</roleTerm></role></name><originInfo><dateIssued>c1983</dateIssued>
        </originInfo><relatedItem><titleInfo><title>Other</title></titleInfo></relatedItem></mods>""",
        {"name": "The weir : a study", "author": "Reed, Ann", "translator": "Gray, Nat"}
        | {"contributor": None, "datePublished": "1983"},
    ),
    "jpcoar.xml": (
        f"""<j:jpcoar xmlns:j="https://github.com/JPCOAR/schema/blob/master/2.0/" {XMLNS}>
        <dc:title xml:lang="ja">棚田</dc:title><dc:title xml:lang="ja-Kana">タナダ</dc:title>
        <j:creator><j:creatorName xml:lang="ja-Kana">コウノ</j:creatorName>
        <j:creatorName xml:lang="ja">甲野</j:creatorName><j:creatorName xml:lang="en">Kono</j:creatorName>
        </j:creator><datacite:date dateType="Available">2020</datacite:date>
        <datacite:date dateType="Issued">2017</datacite:date><dc:type>dataset</dc:type>
        <j:file><datacite:date dateType="Issued">2021</datacite:date></j:file></j:jpcoar>""",
        {"@type": "Dataset", "name": "棚田", "alternateName": "タナダ", "author": "甲野"}
        | {"author.alternateName": "コウノ", "datePublished": "2017"},
    ),
    "opensearch.xml": (
        f"""<rss {XMLNS}><channel><title>Results</title><item><title>川の本</title><author>x,y</author>
        <category>図書</category><pubDate>Thu, 23 Apr 2015 09:00:00 +0900</pubDate><dc:title>川の本</dc:title>
        <dcndl:titleTranscription>カワ ノ ホン</dcndl:titleTranscription><dc:creator>甲野一郎 編</dc:creator>
        <dc:publisher>青葉堂</dc:publisher><dcterms:issued>2010</dcterms:issued></item></channel></rss>""",
        RIVERS | {"editor": "甲野一郎", "author": None, "datePublished": "2010"},
    ),
    "news.rss": (
        """<rss><channel><item><title>News</title><author>a@example.org (Ann Reed)</author>
        <pubDate>Thu, 23 Apr 2015 09:00:00 +0900</pubDate><description>&lt;p>Hi</description></item>
        </channel></rss>""",
        {"author": "Ann Reed", "datePublished": "2015-04-23T09:00:00+09:00", "description": "Hi"},
    ),
    "news.atom": (
        """<feed xmlns="http://www.w3.org/2005/Atom"><author><name>Ann Reed</name></author>
        <entry><id>urn:1</id><title>News</title><link href="https://example.org/1"/></entry></feed>""",
        {"name": "News", "author": "Ann Reed", "url": "https://example.org/1"},
    ),
    "weko.csv": (
        WEKO,
        {"@type": "ScholarlyArticle", "name": "棚田", "alternateName": "タナダ"}
        | {"author": ["甲野, 一郎", "乙山, 花子"], "datePublished": "1999-03"},
    ),
    "dspace.csv": (
        "id,dc.contributor.author,dc.date.available,dc.date.issued,dc.title[*],dc.type[en]\n"
        '11,"Holt, Sandy::virtual::85::600||Dunn, Jim",2024-07-16T14:13:02Z,1999,Piers,Thesis\n',
        {"@type": "Thesis", "name": "Piers", "author": ["Holt, Sandy", "Dunn, Jim"], "datePublished": "1999"},
    ),
    "nested.json": (
        json.dumps([{"title": "Emma", "publisher": {"name": "Murray", "url": "https://example.org/"},
                     "reference": [{"author": "Smith", "year": 1750}], "author": "Jane Austen"}]),
        {"author": "Jane Austen", "publisher.url": "https://example.org/", "url": None, "datePublished": None},
    ),
    "jockeys.ttl": (
        """@prefix : <https://example.org/ns#> . @prefix s: <http://schema.org/> .
        :a a :Jockey ; s:givenName "Ann" ; s:birthDate "1990-04-02" ; :division "Novice" .""",
        {"@type": "Person", "givenName": "Ann", "worksFor": None},
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    for name, (content, _) in SAMPLES.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_gives_its_one_record(folder, name):
    [record], wanted = kakehashi.records(folder / name), SAMPLES[name][1]
    assert {key: record.get(key) for key in wanted} == wanted


def test_a_store_of_them_gives_the_same_records(folder, tmp_path, cli):
    assert cli("index", folder, "--store", tmp_path / "store").exit_code == 0
    stored, direct = (
        sorted(
            json.dumps(json.loads(line) | {"@id": 0, "@source": 0}, sort_keys=True)
            for line in lines
        )
        for source in (["--store", tmp_path / "store"], [folder])
        for lines in [cli("records", *source, "--unmapped", "-f", "jsonl").stdout.splitlines()]
    )
    assert stored == direct and len(direct) == len(SAMPLES)


def test_a_folder_s_own_json_lines_are_not_read_back(tmp_path, cli):
    (tmp_path / "books.json").write_text('[{"title": "Emma"}]')
    for _ in range(2):
        assert cli("records", tmp_path, "-o", tmp_path / "all.jsonl").exit_code == 0
    assert len((tmp_path / "all.jsonl").read_text().splitlines()) == 1


def test_a_crosswalk_s_terms_answer_queries_in_both_vocabularies(folder):
    asked = (
        "SELECT ?who { ?b a schema:Book ; dc:title '川の本' ; schema:translator/schema:name ?who }"
    )
    assert [str(row.who) for row in kakehashi.enrich(folder / "binary.mrc").query(asked)] == [
        "甲野, 一郎"
    ]


def test_a_mapping_file_overrules_a_crosswalk(folder, tmp_path):
    (review := tmp_path / "review.tsv").write_text(
        "subject_label\tpredicate_id\tobject_id\npublisher\trdfs:subPropertyOf\tschema:provider\n"
    )
    [record] = kakehashi.records(folder / "binary.mrc", mappings=[review])
    assert record["provider"] == "青葉堂" and "publisher" not in record


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (oai('<error code="badVerb">No such verb</error>'), "error answer of OAI-PMH: badVerb: No such"),
        (oai('<ListRecords><record><header status="deleted"/></record></ListRecords>'), "1 deleted"),
        (sru("", 0), "answer of SRU has no records"),
        (sru("").replace("</s", "<diagnostics><d><m>Bad query</m></d></diagnostics></s"), "Bad query"),
        (sru("&lt;a>"), "a packed record is not well-formed"),
        (marc("200$aTitre").as_marc(), "UNIMARC"),
    ],
)  # fmt: skip
def test_an_answer_without_records_is_an_error(answer, message):
    with pytest.raises(InputError, match=message):
        extract(answer if isinstance(answer, bytes) else answer.encode())


def test_a_page_and_a_damaged_record_are_reported():
    assert "incomplete: this page has 1 of 7" in extract(sru(DC, 7).encode()).warnings[0]
    assert not extract(sru(DC).encode()).warnings
    [warning] = extract(JAPAN_MARC.as_marc() + JAPAN_MARC.as_marc()[:40]).warnings
    assert warning.startswith("1 of 2 records are left out; record 2")


@pytest.mark.parametrize(
    ("typed", "date"),
    [("c1999.", "1999"), ("[1957?]", "1957"), ("2007.12.", "2007-12"), ("1990-1995.", "1990/1995"),
     ("1697 [i.e. 1967]", "1967"), ("2001-05", "2001-05"), ("[199-]", "199-"), ("平成19年3月", "平成19年3月")],
)  # fmt: skip
def test_a_catalogue_s_date_is_read_or_left(typed, date):
    assert publication_date(typed) == date


def test_only_life_dates_leave_a_name():
    assert without_life_dates("夏目, 漱石, 1867-1916") == "夏目, 漱石"
    assert without_life_dates("Expo 2020") == "Expo 2020"


@pytest.mark.parametrize(
    ("name", "statement", "roles"),
    [
        ("Gray, Nat", "by Ann Reed, translated by Nat Gray", ["translator"]),
        ("Reed, Ann", "by Ann Reed, translated by Nat Gray", ["author"]),
        ("Homer", "translated by Nat Gray", []),
        ("乙山, 花子", "甲野一郎 著 ; 乙山花子 文・絵", ["author", "illustrator"]),
    ],
)
def test_a_statement_of_responsibility_gives_each_name_its_role(name, statement, roles):
    assert roles_stated(name, [name], [statement]) == roles


def test_an_item_type_gives_each_row_its_class_and_a_category_does_not():
    def types(heading, *values, **options):
        lines = (f"{value},Tidal piers {n},Ann Reed,2019" for n, value in enumerate(values))
        table = "\n".join([f"{heading},Title,Author,Publication Year", *lines]).encode()
        return [
            each.get("@type") for each in kakehashi.records(table, input_format="csv", **options)
        ]

    mixed = ("journalArticle", "book", "webpage", "hearing")
    assert types("Item Type", *mixed) == ["ScholarlyArticle", "Book", "WebPage", "CreativeWork"]
    assert set(types("Item Type", *mixed, rows="Book")) == {"Book"}
    assert len(set(types("Type", "map", "Park", "fiction"))) == 1


def test_of_takes_a_graph_s_own_class(folder):
    sources = [folder / "jockeys.ttl", folder / "graph.rdf"]
    assert [each["givenName"] for each in kakehashi.records(sources, of="Jockey")] == ["Ann"]


def test_every_term_in_a_crosswalk_exists():
    names = [path.stem for path in (FOLDER / "crosswalks").glob("*.toml")]
    rules = [rule for name in names for rule in knowledge(f"crosswalks/{name}").get("field", ())]
    listed = [
        *(rule.get("terms", "") for rule in rules),
        *knowledge("crosswalks/dspace")["fields"].values(),
    ]
    listed += (f"schema:{each}" for each in knowledge("crosswalks/types")["classes"])
    listed += (
        e for known in knowledge("crosswalks/graphs")["terms"].values() for e in known.values()
    )
    terms, hierarchy = {term for each in listed for term in each.split()}, Mapper().hierarchy
    assert len(terms) > 50 and not [
        term for term in terms if not hierarchy.definition(expand(term))
    ]


def test_a_crosswalk_s_terms_find_the_fields_of_a_layout(folder, tmp_path):
    (layout := tmp_path / "layout.csv").write_text("タイトル,著者名,出版者,出版年,ISBN\n")
    found = kakehashi.records([folder / "binary.mrc", folder / "oai.xml"], vocab=[layout])
    assert [each["著者名"] for each in found] == ["Reed, Ann", "Holt, Sandy"]
    record = marc("245$aEmma", "010$a00020737").as_marc()
    assert not next(iter(kakehashi.records(record, vocab=[layout]))).get("ISBN")
