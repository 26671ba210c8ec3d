"""The cache of long solves is bounded, and never gives anything but what was saved."""

import os
import shutil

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
    cache.save("new", ARRAYS)
    assert [bool(cache.load(each)) for each in ("unused", "used", "new")] == [False, True, True]


def test_the_folder_may_be_deleted_or_unwritable(folder):
    cache.save("a spot", ARRAYS)
    shutil.rmtree(folder)
    folder.write_text("a file where the folder should be")
    cache.save("a spot", ARRAYS)
    assert cache.load("a spot") is None
