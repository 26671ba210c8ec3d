from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from tests.histories.writing import HANDS, SAMPLES, sample, three_way_all_in
from xlodds import OddsError, read_hands
from xlodds.histories import files
from xlodds.progress import watched_by


def zipped(path, members, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_a_folder_a_zip_and_files_in_any_order_or_twice_agree(tmp_path):
    whole = read_hands(HANDS)
    assert (len(whole.hands), whole.skipped) == (len(SAMPLES), [])
    members = {f"march/{n}": sample(name) for n, name in enumerate(reversed(SAMPLES))}
    archive = zipped(tmp_path / "export.ZIP", members | {"__MACOSX/._0": "\0"})
    assert read_hands(str(archive)) == whole
    assert read_hands([archive, *(HANDS / name for name in reversed(SAMPLES)), HANDS]) == whole


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_files(tmp_path, encoding):
    not_western = "pokernow.csv", "coinpoker.txt"
    names = [name for name in SAMPLES if encoding != "cp1252" or name not in not_western]
    for name in names:
        (tmp_path / name).write_text(sample(name), encoding, newline="\r\n")
    assert read_hands(tmp_path) == read_hands(HANDS / name for name in names)


def test_a_hand_cut_off_in_mid_line_is_listed_unless_it_is_whole_elsewhere(read):
    whole = sample("pokerstars.txt")
    cut = whole[: whole.index("alls $8")]
    hands, [skipped] = read(cut + three_way_all_in())
    assert (len(hands), *skipped[1:]) == (1, "1001", "Cut off before its end")
    assert read(cut + whole) == read(whole)


def test_of_two_copies_the_fuller_is_kept(read):
    own = sample("pokerstars.txt")
    observed = own.replace("Dealt to Ann [Ah Th]", "")
    assert read(observed + own) == read(own + observed) == read(own)


def test_old_pokernow_logs_reuse_hand_numbers(tmp_path):
    for day in "09", "16":
        (tmp_path / day).write_text(sample("pokernow.csv").replace("03-09", f"03-{day}"), "utf-8")
    assert [hand.hand_id for hand in read_hands(tmp_path).hands] == ["7", "7"]


def test_a_named_hero_replaces_the_files_own_only_at_that_heros_sites(read):
    at_stars = sample("pokerstars.txt").replace("Cy", "Dee") + three_way_all_in(number=59)
    hands, _ = read(at_stars + sample("888.txt"), " dee")
    assert [hand.hero for hand in hands] == ["Ann", "Dee", None]
    with pytest.raises(OddsError, match=r'Nobody is called "Eve".*"Ann" \(2\)'):
        read(at_stars, "Eve")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"Shopping: eggs", "Unknown format"),
        (bytes(range(256)), "Unknown format"),
        (b"\xff\xfe\x00\xd8x", "Damaged text"),
        (b"KKPoker Hand #1: NLH (0.01/0.02) 2025/01/01 10:00:00", "Unknown format"),
        (b'{"generatedAt": "2025", "playerId": "a", "gameId": "b", "hands": []}', "log instead"),
        ("Main PokerStars n°1 : Hold'em No Limit".encode(), "Unknown language"),
        (b"PokerStars Tournament #9, No Limit Hold'em\nBuy-In: $5", "tournament summary"),
    ],
)
def test_a_file_without_hands_is_named_for_what_it_is(tmp_path, content, reason):
    (tmp_path / "odd.txt").write_bytes(content)
    hands, [skipped] = read_hands([tmp_path, HANDS / "888.txt"])
    assert (len(hands), skipped.file) == (1, str(tmp_path / "odd.txt"))
    assert reason in skipped.reason


@pytest.mark.parametrize(
    "start", ["Tournament #1, ", "Game started at: ", "Winamax Poker - Tournament summary : "]
)
def test_a_header_is_not_sought_to_the_end_of_a_long_line(read, start):
    """That would take time as the square of the length: minutes, for this one."""
    hands, skipped = read(start * 100_000 + "\n" + sample("888.txt") + "x" * 10**6)
    assert (len(hands), skipped) == (1, [])


@pytest.mark.parametrize("name", ["888.txt", "partypoker-old.txt"])
def test_winnings_that_are_cut_short_do_not_pass_for_a_larger_rake(read, hand, name):
    text = sample(name).rstrip()
    net = hand(text).net
    for end in range(len(text) - 40, len(text)):
        assert [played.net for played in read(text[:end]).hands] in ([], [net]), text[:end]


def test_zips_that_cannot_be_used_are_skipped(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    zipped(tmp_path / "1.zip", {"a": " " * 600, "b": " " * 600})
    zipped(tmp_path / "2.zip", {"a": sample("888.txt")}, ZIP_BZIP2)
    zipped(tmp_path / "3.zip", {"inner.zip": "PK"})
    (tmp_path / "4.zip").write_bytes((tmp_path / "3.zip").read_bytes()[:-30])
    hands, skipped = read_hands(tmp_path)
    assert not hands
    for entry, reason in zip(skipped, ["limit", "compression", "inside", "damaged"], strict=True):
        assert reason in entry.reason


def test_progress_rises_to_the_end():
    shares = []
    with watched_by(lambda done, total: shares.append(done / total)):
        read_hands(HANDS)
    assert shares == sorted(set(shares))
    assert (len(shares), shares[-1]) == (len(SAMPLES) + 1, 1)


def mangled(text, source):
    """Lines cut out, cut short, repeated or swapped."""
    lines = text.splitlines(keepends=True)
    for _ in range(source.randint(1, 3)):
        one, other = source.randrange(len(lines)), source.randrange(len(lines))
        match source.choice(["cut out", "cut short", "repeat", "swap"]):
            case "cut out":
                del lines[one]
            case "cut short":
                lines[one] = lines[one][: source.randrange(len(lines[one]) + 1)]
            case "repeat":
                lines.insert(other, lines[one])
            case "swap":
                lines[one], lines[other] = lines[other], lines[one]
    return "".join(lines)


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", [*map(sample, SAMPLES), three_way_all_in()], ids=[*SAMPLES, "all-in"]
)
def test_mangled_hands_are_skipped_or_balance(read, text):
    source, outcomes = Random(0), set()
    for _ in range(150):
        hands, skipped = read(mangled(text, source))
        assert hands or skipped
        assert all(sum(hand.net.values()) + hand.rake == 0 for hand in hands)
        outcomes.add(bool(hands))
    assert outcomes == {True, False}
