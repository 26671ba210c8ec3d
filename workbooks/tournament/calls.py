"""The calls that ask about the table, and the conditions under which the sheets wait."""

from workbooks.sheet import Sheet

PAUSED = 'Solving="No"'
NO_TABLE = "OR(COUNTA(Stacks)<2,COUNTA(Blinds)<2)"
NO_OTHER_STACK = 'SUMPRODUCT((Table!$J$5:$J$13<>"")*(Table!$K$5:$K$13=""))>0'
WAITING = f"OR({PAUSED},{NO_TABLE},{NO_OTHER_STACK})"


def ranges_call(show: str) -> str:
    return f"PUSHRANGES(Stacks,Blinds,{_from_prizes_on(show)})"


def chart_call(show: str) -> str:
    return f"PUSHCHART(Stacks,Blinds,ChosenSeat,Against,{_from_prizes_on(show)})"


def _from_prizes_on(show: str) -> str:
    return f'PrizeList,Bounties,FixedRanges,"{show}",0,Others,BountyPool,Knockout'


VALUES = ranges_call("value position before after deviation")
AS_READ = ranges_call("table position stack big blinds left paid pool others")


def needs_a_table(sheet: Sheet) -> None:
    sheet.needs(PAUSED, "Set Solve to Yes on the sheet Table.")
    sheet.needs(NO_TABLE, "Type at least two stacks and both blinds on the sheet Table.")
    sheet.needs(NO_OTHER_STACK, "Type the stack of the other players on the sheet Table.")
