import pytest

TABLE = "Title,Year\nMon,1910\n"


@pytest.mark.parametrize(
    ("data", "cause"), [(None, "no such file"), (b" \n", "empty"), (bytes(range(256)), "binary")]
)
def test_an_unusable_file_gets_one_line_and_status_2(cli, tmp_path, data, cause):
    path = tmp_path / "page.html"
    if data:
        path.write_bytes(data)
    result = cli("extract", path, "-o", tmp_path / "out.ttl")
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, str(path) in line, cause in line) == (2, True, True)
    assert not (tmp_path / "out.ttl").exists()


def test_a_bad_file_does_not_stop_a_folder(cli, tmp_path):
    (tmp_path / "a.html").write_text("")
    (tmp_path / "b.csv").write_text(TABLE)
    result = cli("extract", tmp_path)
    assert result.exit_code == 1
    assert 'wn:title "Mon"' in result.stdout


def test_a_page_with_nothing_says_so_and_verbose_says_why(cli):
    result = cli("extract", "-", "-v", stdin="<table><tr><td>a<td>b</table>")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "nothing to extract" in result.stderr
    assert "skipped table 1: it has no headings" in result.stderr


def test_input_with_no_address_gets_a_base_from_its_bytes(cli):
    first, second = (cli("extract", "-", "-f", "nq", stdin=TABLE).stdout for _ in range(2))
    assert first == second
    assert first.startswith("<https://kakehashi.invalid/")
