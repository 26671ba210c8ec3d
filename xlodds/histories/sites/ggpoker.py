"""GGPoker: the layout of PokerStars, with more fees, cash drops and its own cash-outs."""

from xlodds.histories.ledger import MAX_RAKE
from xlodds.histories.record import TOURNAMENT_CHIPS, ZERO, HandError, Kind, Record, damaged
from xlodds.histories.sites import lines, pokerstars
from xlodds.histories.sites.lines import Event, Grammar
from xlodds.histories.sites.text import Layout, pattern, read_amount
from xlodds.poker.streets import FLOP

_GRAMMAR = Grammar(
    pokerstars.SEAT,
    {
        **pokerstars.PHRASES,
        r": posts missed blind {amount}": Kind.DEAD_BLIND,
        r": Receives Cashout \({amount}\)": Event.CASH_OUT,
        r": Pays Cashout Risk \({amount}\)": Event.PAY_FOR_CASH_OUT,
    },
)
_CASH_DROP = pattern(r"\nCash Drop to Pot : total {amount}")
_CASH_OUT = pattern(r"Cashout (?:Risk )?\({amount}\)")
_TOTALS = pattern(r"\nTotal pot:? {amount}(?P<fees>.*)")
_TURN = pattern(r"^\*\*\* TURN \*\*\* (\[.*?\])")
_FEE = pattern(r"\| (\w+) {amount}")


def read(text: str) -> Record:
    body, summary = lines.split_summary(text)
    if "all-in insurance" in body.lower():
        raise HandError("All-in insurance, whose premium we cannot read")
    record = pokerstars.record_from_header(text)
    record.all_in_or_fold = text.startswith("Poker Hand #AF")
    if record.all_in_or_fold and "\n*** FLOP" not in body:
        # All-in or Fold Omaha turns the flop up before anybody acts, and gives it no line.
        body = _TURN.sub(r"*** FLOP *** \1\n\g<0>", body)
        record.first_street = FLOP
    seats = _GRAMMAR.read(record, body)
    lines.read_summary_cards(record, seats, summary)
    record.cash_drop = sum(map(read_amount, _CASH_DROP.findall(body)), ZERO)
    repeated = sum(map(read_amount, _CASH_OUT.findall(summary)))
    if repeated and repeated != sum(map(abs, record.cash_outs.values())):
        raise damaged("the summary has other cash-outs than the hand")

    totals = lines.read_totals(_TOTALS, summary)
    record.pot = read_amount(totals["amount"])
    if fees := {name: read_amount(amount) for name, amount in _FEE.findall(totals["fees"])}:
        # Tax is not always a further deduction. Older hands have no Tax, and leave out other fees.
        record.unlisted_fees = fees.pop("Tax", MAX_RAKE * record.pot)
        record.rake = sum(fees.values(), ZERO)
    else:
        record.hides_rake = record.currency != TOURNAMENT_CHIPS
    return record


# Other sites' names end in "Poker" too. Their ids are all digits, and GGPoker's seldom are.
LAYOUT = Layout("ggpoker", pattern(r"Poker Hand #(?:(?<![\w ]Poker Hand #)|(?=[A-Z]))(\w+)"), read)
