"""From paths to hands and tournaments: each once, in the order played, and what was skipped."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from xlodds import progress
from xlodds.errors import UnreadableError, quoted
from xlodds.histories import sites, summaries
from xlodds.histories.files import FileError, TextFile, files_under, texts_in
from xlodds.histories.hands import PlayedHand, played_hand
from xlodds.histories.names import likeliest_heroes, seat_of
from xlodds.histories.record import HandError
from xlodds.histories.sites.text import Excerpt
from xlodds.histories.summaries import PlayedTournament, Summary
from xlodds.histories.workers import in_processes

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]

HANDS_PER_REPORT = 200
HANDS_PER_BATCH = 1000
BATCHES_BEFORE_WORKERS = 4  # which take about as long as a worker does to start
BYTES_FOR_WORKERS = 8_000_000  # about twice as many hands as those batches hold


class Skipped(NamedTuple):
    file: str
    hand_id: str  # or a tournament's; empty if the whole file was skipped
    reason: str


class Histories(NamedTuple):
    hands: list[PlayedHand]
    skipped: list[Skipped]


class TournamentHistory(NamedTuple):
    tournaments: list[PlayedTournament]
    skipped: list[Skipped]


def read_hands(paths: Paths, hero: str | None = None) -> Histories:
    """The hands in some files, folders and zips, and what was skipped, with the reasons.

    `hero` is the player whose results are wanted, at every site where that name has a seat.
    Elsewhere the hero is whoever the files say.
    """
    read = Reading(paths, hero)
    skipped = [*read.skipped_files, *read.summary_files, *read.skipped_hands()]
    return Histories(read.hands(), sorted(skipped))


def read_tournaments(paths: Paths, hero: str | None = None) -> TournamentHistory:
    """The results in the tournament summaries under some paths, and what was skipped.

    `hero` is needed only for a summary that lists every player and does not say which is yours.
    """
    read = Reading(paths, hero, wants_hand=lambda _: False)
    skipped = [*read.skipped_files, *read.skipped_tournaments()]
    return TournamentHistory(read.tournaments(), sorted(skipped))


class Reading:
    """One pass over the files. `player` takes the hero's place in the summaries that list him."""

    def __init__(
        self,
        paths: Paths,
        hero: str | None = None,
        player: str | None = None,
        wants_hand: Callable[[str], bool] | None = None,
    ) -> None:
        self.skipped_files: list[Skipped] = []
        self.summary_files: list[Skipped] = []  # as one who wants only hands would list them
        self._hero, self._player, self._wants_hand = hero, player, wants_hand
        self._hands: dict[tuple[str, ...], PlayedHand] = {}
        self._skipped_hands: dict[tuple[str, ...], Skipped] = {}
        self._tournaments: dict[tuple[str, str, int], PlayedTournament] = {}
        self._skipped_tournaments: dict[str, Skipped] = {}

        given = [paths] if isinstance(paths, str | os.PathLike) else paths
        files = files_under(Path(path).expanduser() for path in given)
        sizes = {path: path.stat().st_size for path in files}
        self._bytes_done, self._bytes_in_all = 0.0, sum(sizes.values()) + 1
        excerpts, read = self._excerpts(sizes), partial(_read_batch, hero)
        batches = iter(lambda: list(islice(excerpts, HANDS_PER_BATCH)), [])
        is_long = not wants_hand and self._bytes_in_all > BYTES_FOR_WORKERS
        at_first = map(read, islice(batches, 0 if is_long else BATCHES_BEFORE_WORKERS))
        the_rest = in_processes(read, batches, head_start=is_long)
        for key, hand in chain.from_iterable(chain(at_first, the_rest)):
            if isinstance(hand, Skipped):
                self._skipped_hands.setdefault(key, hand)
            else:
                copy = self._hands.get(key)
                self._hands[key] = max(copy, hand, key=_fullness) if copy else hand
        progress.report(self._bytes_in_all, self._bytes_in_all)

    def hands(self) -> list[PlayedHand]:
        hands = [self._hands[key] for key in sorted(self._hands)]
        hands.sort(key=lambda hand: hand.time or datetime.min)
        if not (self._hero and hands):
            return hands
        return _only_for(self._hero, hands, known=bool(self._sites_summarising(self._hero)))

    def tournaments(self) -> list[PlayedTournament]:
        tournaments = [self._tournaments[key] for key in sorted(self._tournaments)]
        return sorted(tournaments, key=lambda tournament: tournament.time or datetime.min)

    def own_tournaments(self) -> tuple[list[PlayedTournament], list[Skipped]]:
        """Apart from those of other players at the named hero's sites, which come second."""
        hero, tournaments = self._hero, self.tournaments()
        if not hero or self._player or not tournaments:
            return tournaments, []
        played_at = self._sites_summarising(hero)
        played_at |= {
            hand.site for hand in self._hands.values() if seat_of(hero, hand.net, hand.site)
        }
        if not played_at:
            names = ", ".join(sorted({quoted(t.hero) for t in tournaments if t.hero})) or "nobody"
            raise UnreadableError(f"Nobody is called {quoted(hero)}. The summaries name {names}.")
        shared = played_at & {t.site for t in tournaments if t.hero and not t.is_of(hero)}
        own, others = [], []
        for played in tournaments:
            if played.site not in shared or played.is_of(hero):
                own.append(played)
            else:
                reason = f"A summary that does not name {quoted(hero)}"
                others.append(Skipped(played.file, played.tournament_id, reason))
        return own, others

    def _sites_summarising(self, hero: str) -> set[str]:
        return {t.site for t in self._tournaments.values() if t.is_of(hero)}

    def skipped_hands(self) -> list[Skipped]:
        """A hand that was cut off in one file may be whole in another."""
        return [entry for key, entry in self._skipped_hands.items() if key not in self._hands]

    def skipped_tournaments(self) -> list[Skipped]:
        read = {tournament_id for _, tournament_id, _ in self._tournaments}
        return [entry for key, entry in self._skipped_tournaments.items() if key not in read]

    def _excerpts(self, sizes: dict[Path, int]) -> Iterator[tuple[str, Excerpt]]:
        """Each with its file's name. Summaries are read on the way."""
        for path, size in sizes.items():
            try:
                for file in texts_in(path):
                    yield from self._excerpts_of(file, size * file.share)
            except FileError as error:
                self.skipped_files.append(Skipped(str(path), "", str(error)))

    def _excerpts_of(self, file: TextFile, size: float) -> Iterator[tuple[str, Excerpt]]:
        summarised = False
        try:
            text = file.text()
            for summary in summaries.split(text):
                self._read_summary(file, summary)
                summarised = True
            count, excerpts = sites.split(text)
            del text  # the excerpts hold it, and give it up as they are read
            for done, excerpt in enumerate(excerpts):
                if done % HANDS_PER_REPORT == 0:
                    progress.report(int(self._bytes_done + size * done / count), self._bytes_in_all)
                if not self._wants_hand or self._wants_hand(excerpt.hand_id):
                    yield file.name, excerpt
        except FileError as error:
            if summarised:
                reason = "A tournament summary, which holds no hands"
                self.summary_files.append(Skipped(file.name, "", reason))
            else:
                self.skipped_files.append(Skipped(file.name, "", str(error)))
        self._bytes_done += size

    def _read_summary(self, file: TextFile, summary: Summary) -> None:
        """A player who enters again may get a second summary, with another place."""
        try:
            played = replace(summary.read(self._player or self._hero), file=file.name)
        except HandError as error:
            skipped = Skipped(file.name, summary.tournament_id, str(error))
            self._skipped_tournaments.setdefault(summary.tournament_id, skipped)
        else:
            key = played.site, played.tournament_id, played.place
            copies = played, self._tournaments.get(key, played)
            self._tournaments[key] = max(copies, key=lambda t: (t.buy_in, t.prize, t.entrants))


def _read_batch(
    hero: str | None, batch: list[tuple[str, Excerpt]]
) -> list[tuple[tuple[str, ...], PlayedHand | Skipped]]:
    return [(sites.identity(excerpt), _read_hand(file, excerpt, hero)) for file, excerpt in batch]


def _read_hand(file: str, excerpt: Excerpt, hero: str | None) -> PlayedHand | Skipped:
    try:
        record = excerpt.read()
        seat = (hero and seat_of(hero, record.stacks, excerpt.site)) or record.hero
        return played_hand(file, excerpt.site, excerpt.hand_id, record, seat)
    except HandError as error:
        return Skipped(file, excerpt.hand_id, str(error))


def _fullness(hand: PlayedHand) -> tuple[bool, bool, int, str, str]:
    """Copies of a hand can differ in what they reveal. The choice must not depend on file order."""
    own, at_first_hand = hand.hero_seat is not None, hand.site != "ohh"
    return own, at_first_hand, len(hand.shown), hand.hero or "", str(hand.time)


def _only_for(hero: str, hands: list[PlayedHand], known: bool) -> list[PlayedHand]:
    """At the hero's sites, take away any other hero, so that two players' results never mix.

    A hero who is `known` from a summary need not have a seat.
    """
    seated = [seat_of(hero, hand.net, hand.site) for hand in hands]
    played_at = {hand.site for hand, seat in zip(hands, seated, strict=True) if seat}
    if not (played_at or known):
        names = likeliest_heroes(hand.net for hand in hands)
        raise UnreadableError(f"Nobody is called {quoted(hero)}. {names}.")
    return [
        hand if seat or hand.site not in played_at else replace(hand, hero=None)
        for hand, seat in zip(hands, seated, strict=True)
    ]
