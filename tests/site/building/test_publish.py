import json
import os
import shutil
import signal
from pathlib import Path

import pytest

from attnbook.site.publish import publish, publishing, withdraw


@pytest.fixture
def out(tmp_path):
    return tmp_path / "私の site"


@pytest.fixture
def put(tmp_path, out):
    """Publishes texts by path."""

    def put(texts, **options):
        files = {path: tmp_path / f"source{i}" for i, path in enumerate(texts)}
        for path, text in texts.items():
            files[path].write_text(text)
        publish(files, out, "site", **options)

    return put


def shown(out):
    files = (path for path in out.rglob("*") if path.is_file() and ".attnbook" not in path.parts)
    return {path.relative_to(out).as_posix(): path.read_text() for path in files}


def test_our_files_are_replaced_and_removed_with_their_empty_folders(put, out):
    put({"index.html": "1", "ja/old/index.html": "1"})
    put({"index.html": "2", "en/new.html": "2"})
    assert shown(out) == {"index.html": "2", "en/new.html": "2"}
    assert not (out / "ja").exists()


def test_an_unchanged_file_is_not_written_again(put, out):
    put({"a": "1", "b": "1"})
    before = (out / "a").stat().st_ino
    put({"a": "1", "b": "2"})
    assert (out / "a").stat().st_ino == before


def test_files_added_beside_ours_stay(put, out):
    put({"ja/old/index.html": "1"})
    (out / "CNAME").write_text("mine")
    (out / "ja/old/notes.txt").write_text("mine")
    put({"index.html": "2"})
    assert shown(out) == {"CNAME": "mine", "ja/old/notes.txt": "mine", "index.html": "2"}


@pytest.mark.parametrize("ours_first", [False, True], ids=["never ours", "ours, then edited"])
def test_the_users_file_in_the_way_stops_everything(put, out, ours_first):
    put({"a": "1"} | ({"index.html": "1"} if ours_first else {}))
    (out / "index.html").write_text("mine")
    with pytest.raises(ValueError, match=r"index\.html would overwrite"):
        put({"a": "2", "index.html": "2"})
    assert shown(out) == {"a": "1", "index.html": "mine"}


def test_an_edited_file_outlives_its_page(put, out):
    put({"old.html": "1"})
    (out / "old.html").write_text("mine")
    put({})
    assert shown(out) == {"old.html": "mine"}


def test_the_users_identical_copy_does_not_become_ours(put, out):
    out.mkdir()
    (out / "a").write_text("1")
    put({"a": "1"})
    put({})
    assert shown(out) == {"a": "1"}


def test_a_file_where_a_folder_must_be_is_refused(put, out):
    out.mkdir()
    (out / "ja").write_text("mine")
    with pytest.raises(ValueError, match="would overwrite"):
        put({"a": "1", "ja/index.html": "1"})
    assert shown(out) == {"ja": "mine"}


def test_nothing_is_written_or_removed_through_a_link(put, out, tmp_path):
    put({"ja/index.html": "1"})
    moved = (out / "ja").rename(tmp_path / "moved")
    (out / "ja").symlink_to(moved)
    with pytest.raises(ValueError, match="would overwrite"):
        put({"ja/index.html": "2"})
    put({})
    assert shown(moved) == {"index.html": "1"}


def test_a_name_that_only_changed_case_is_not_removed(put, out):
    put({"Logo.png": "1"})
    if not (out / "logo.png").exists():  # as on a disk that ignores case
        (out / "logo.png").hardlink_to(out / "Logo.png")
    put({"logo.png": "1"})
    assert (out / "Logo.png").exists()


def test_only_obsolete_files_are_removed(put, out):
    put({"a": "1", "b": "1"})
    put({"c": "1"}, obsolete=lambda path: path == "a")
    assert set(shown(out)) == {"b", "c"}


def test_a_full_disk_leaves_the_previous_site_and_no_piece(put, out, tmp_path, monkeypatch):
    put({"a": "1", "b": "1"})
    copy = shutil.copyfile

    def copy_until_full(source, target):
        if target.name == "1":
            raise OSError("No space left on device")
        copy(source, target)

    monkeypatch.setattr(shutil, "copyfile", copy_until_full)
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(ValueError, match=f"cannot write to {out}: No space"):
        put({"a": "2", "b": "2"})
    assert shown(out) == {"a": "1", "b": "1"}
    with pytest.raises(ValueError, match="No space"):
        publish(dict.fromkeys("ab", out / "a"), tmp_path / "new/site", "site")
    assert sorted(tmp_path.rglob("*")) == before


def test_a_refusal_leaves_no_trace_in_either_of_two_folders(out, tmp_path):
    out.mkdir()
    (out / "a").write_text("mine")
    (source := tmp_path / "source").write_text("ours")
    before = sorted(tmp_path.rglob("*"))
    with (
        pytest.raises(ValueError, match="would overwrite"),
        publishing({"a": source}, tmp_path / "new/site", "site", bool),
    ):
        publish({"a": source}, out, "pdf")
    assert sorted(tmp_path.rglob("*")) == before


def test_two_kinds_of_output_can_share_a_folder(out, tmp_path):
    (source := tmp_path / "source").write_text("ours")
    with publishing({"a": source}, out, "site", bool):
        publish({"b": source}, out, "pdf")
    assert shown(out) == {"a": "ours", "b": "ours"}


def test_a_read_only_folder_inside_is_refused_before_any_change(put, out, monkeypatch):
    put({"a": "1", "ja/b": "1"})
    monkeypatch.setattr("os.access", lambda path, mode: path != out / "ja")  # root may write there
    with pytest.raises(ValueError, match="ja is read-only"):
        put({"a": "2", "ja/b": "2"})
    assert shown(out) == {"a": "1", "ja/b": "1"}


def after_first_move(monkeypatch, out, action):
    replace = Path.replace

    def move(source, target):
        replace(source, target)
        if target == out / "a":
            action()

    monkeypatch.setattr(Path, "replace", move)


@pytest.mark.parametrize("kind", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_waits_until_the_site_is_whole(put, out, monkeypatch, request, kind):
    previous = signal.signal(kind, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(kind, previous))
    put({"a": "1", "b": "1"})
    after_first_move(monkeypatch, out, lambda: os.kill(os.getpid(), kind))
    with pytest.raises(KeyboardInterrupt):
        put({"a": "2", "b": "2"})
    assert shown(out) == {"a": "2", "b": "2"}


def test_the_next_build_finishes_a_move_that_was_cut_short(put, out, monkeypatch):
    put({"a": "1", "b": "1"})
    after_first_move(monkeypatch, out, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        put({"a": "2", "b": "2"})
    monkeypatch.undo()
    put({"a": "3", "b": "3"})
    assert shown(out) == {"a": "3", "b": "3"}


def test_a_damaged_manifest_is_named(put, out):
    put({"a": "1"})
    (out / ".attnbook/site.json").write_text("{")
    with pytest.raises(ValueError, match=r"site\.json"):
        put({"a": "2"})
    assert shown(out) == {"a": "1"}


def saved_by(version, out):
    (out / "en").mkdir(parents=True)
    (out / ".attnbook").mkdir()
    for name in ("index.html", "en/old.html"):
        (out / name).write_text("1")
    sample = Path(__file__).with_name("manifests") / f"version-{version}.json"
    return shutil.copy(sample, out / ".attnbook/site.json")


@pytest.mark.parametrize("version", [1, 2])
def test_a_manifest_of_any_version_opens(put, out, version):
    saved_by(version, out)
    put({"index.html": "2"})
    assert shown(out) == {"index.html": "2"}


def test_a_manifest_of_a_later_version_is_not_guessed_at(put, out):
    saved_by(2, out).write_text(json.dumps({"version": 3}))
    with pytest.raises(ValueError, match="from a later attnbook"):
        put({"index.html": "2"})


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("copy", ["build/backup", "build/old/site", "site/backup"])
def test_a_copy_of_an_output_is_the_users(tmp_path, monkeypatch, version, copy):
    monkeypatch.chdir(tmp_path)
    saved_by(version, tmp_path / "site")
    shutil.copytree("site", "copy")
    shutil.move("copy", copy)
    for top in ("site", "build"):
        withdraw(top)
    assert shown(tmp_path) == {f"{copy}/index.html": "1", f"{copy}/en/old.html": "1"}
