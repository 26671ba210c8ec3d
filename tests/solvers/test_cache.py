"""The cache of long solves is bounded, and never gives anything but what was saved."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from xlodds.solvers import cache

ARRAYS = {"strategy": np.arange(100, dtype=np.uint16), "error": np.array(0.25)}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_root", lambda: tmp_path)
    return tmp_path / "solves"


def is_whole(found):
    return list(found) == list(ARRAYS) and all(np.array_equal(found[n], ARRAYS[n]) for n in ARRAYS)


def test_only_the_same_question_finds_an_answer():
    cache.save("a spot", ARRAYS)
    assert is_whole(cache.load("a spot"))
    assert cache.load("another spot") is None


def test_other_code_does_not_find_it(monkeypatch):
    cache.save("a spot", ARRAYS)
    monkeypatch.setattr(cache, "_code_digest", lambda: b"an upgrade")
    assert cache.load("a spot") is None


def test_no_damage_gives_a_wrong_answer(folder):
    cache.save("a spot", ARRAYS)
    (file,) = folder.iterdir()
    sound = file.read_bytes()
    for at in range(0, len(sound), 3):
        for damaged in sound[:at], sound[:at] + bytes([sound[at] ^ 16]) + sound[at + 1 :]:
            file.write_bytes(damaged)
            found = cache.load("a spot")
            assert found is None or is_whole(found)


def test_the_least_recently_used_answer_makes_room(folder, monkeypatch):
    for age, question in enumerate(["unused", "used"], 1):
        cache.save(question, ARRAYS)
        os.utime(cache._path(question), (1000 - age, 1000 - age))
    cache.load("used")
    monkeypatch.setattr(cache, "MAX_BYTES", 2 * cache._path("used").stat().st_size)
    monkeypatch.setattr(cache, "_bytes_until_trim", 0)  # as in a new run
    cache.save("new", ARRAYS)
    assert [bool(cache.load(each)) for each in ("unused", "used", "new")] == [False, True, True]


def test_the_folder_may_be_deleted_or_unwritable(folder, caplog):
    cache.save("a spot", ARRAYS)
    shutil.rmtree(folder)
    folder.write_text("a file where the folder should be")
    cache.save("a spot", ARRAYS)
    assert cache.load("a spot") is None
    assert "A solve could not be kept in" in caplog.text


@pytest.mark.parametrize("fails", ["stat", "unlink"])
def test_a_file_that_vanishes_or_is_open_elsewhere_does_not_stop_a_save(fails, monkeypatch):
    cache.save("old", ARRAYS)
    old, usual = cache._path("old"), getattr(Path, fails)

    def refuse_old(path, **options):
        if path == old:
            raise PermissionError
        return usual(path, **options)

    monkeypatch.setattr(Path, fails, refuse_old)
    monkeypatch.setattr(cache, "MAX_BYTES", 0)
    monkeypatch.setattr(cache, "_bytes_until_trim", 0)
    cache.save("new", ARRAYS)
    assert is_whole(cache.load("new"))


def test_a_run_trims_once(monkeypatch):
    trims = []
    monkeypatch.setattr(cache, "_trim", lambda *_: trims.append(1))
    monkeypatch.setattr(cache, "_bytes_until_trim", 0)
    for question in "abc":
        cache.save(question, ARRAYS)
    assert len(trims) == 1


def test_an_entry_under_another_name_is_not_taken_for_its_answer():
    cache.save("a spot", ARRAYS)
    cache._path("a spot").rename(cache._path("another spot"))
    assert cache.load("another spot") is None


def test_a_changed_table_changes_the_key(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    (tmp_path / "solvers").mkdir()
    digests = set()
    for contents in b"1", b"2":
        (tmp_path / "solvers" / "three_way.npz").write_bytes(contents)
        digests.add(cache._code_digest.__wrapped__())
    assert len(digests) == 2
