import pytest

from kakehashi import InputError
from kakehashi.extract.options import DEFAULTS
from kakehashi.pipeline.enricher import Enricher
from kakehashi.pipeline.reading_ahead import in_groups

FILES = {
    "books.csv": "書名,著者\nこころ,夏目漱石\n",
    "empty.html": "<p>Nothing here.",
    "broken.json": '{"name": ',
    "staff.csv": "Name,Title,Email\nAnn Reed,Director,ann@example.org\n",
    "blank.html": "<p>Nor here.",
}


@pytest.fixture
def files(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    return [tmp_path / name for name in FILES]


def test_each_file_gives_its_own_graph_warnings_and_error_in_its_turn(files, caplog):
    def outcome(read):
        caplog.clear()
        try:
            return set(read().graph), caplog.messages
        except InputError as error:
            return str(error), caplog.messages

    enricher = Enricher()
    ahead = [outcome(read) for read in enricher.read_each(files, DEFAULTS)]
    assert ahead == [outcome(lambda file=file: enricher.read(file, DEFAULTS)) for file in files]
    assert [len(messages) for _, messages in ahead] == [0, 1, 0, 0, 1]
    assert "broken.json" in ahead[2][0]


def test_only_small_files_are_read_ahead(files, tmp_path):
    (big := tmp_path / "big.csv").write_bytes(b"x" * 3_000_000)
    url = "https://example.org/" + "a" * 300
    sources = [*files[:2], big, files[2], url, "-", *files[3:]]
    assert list(in_groups(sources)) == [files[:2], [big], [files[2]], [url], ["-"], files[3:]]
    assert max(map(len, in_groups(files * 100))) < 100
