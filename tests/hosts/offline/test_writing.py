"""Where `bowers site` will write."""

from bowers.hosts.cli.main import main


def test_someone_elses_site_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path)]) == 2
    assert "already has its own index.html" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
