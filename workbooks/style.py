"""The one look of every sample."""

from xlodds.palette import APRICOT as APRICOT
from xlodds.palette import BLUE as BLUE
from xlodds.palette import CREAM as CREAM
from xlodds.palette import FONT as FONT
from xlodds.palette import GREY as GREY
from xlodds.palette import INK as INK
from xlodds.palette import MIST as MIST
from xlodds.palette import NAVY as NAVY
from xlodds.palette import ORANGE as ORANGE
from xlodds.palette import PALE_BLUE as PALE_BLUE
from xlodds.palette import PALE_GREY
from xlodds.palette import PEACH as PEACH
from xlodds.palette import RULE as RULE
from xlodds.palette import RUST as RUST
from xlodds.palette import SKY as SKY
from xlodds.palette import STRAW as STRAW
from xlodds.palette import WHITE as WHITE

Style = dict[str, object]
"""The properties of an XlsxWriter format. Combine them with `|`."""

SEAT_COLOURS = (SKY, ORANGE, "#4DBFA0", "#F0E442", "#D99BBF", PALE_GREY)
SUIT_COLOURS = {"♠": INK, "♥": "#C62828", "♦": BLUE, "♣": "#2E7D32"}  # the four-colour deck

# LibreOffice gives a formula in General the format of its first result. If that happens while it
# works out the cell's conditional format, it can crash. This looks the same, and is left alone.
_PLAIN: Style = {"num_format": "General;-General"}
BASE = _PLAIN | {"font_name": FONT, "font_size": 11, "font_color": INK, "valign": "vcenter"}
LEFT: Style = {"align": "left", "indent": 1}
RIGHT: Style = {"align": "right", "indent": 1}
CENTRE: Style = {"align": "center", "indent": 0}
BOLD: Style = {"bold": True}
WRAP: Style = {"text_wrap": True}
MUTED: Style = {"font_color": GREY}

TITLE = LEFT | BOLD | {"font_size": 16, "font_color": WHITE, "bg_color": NAVY}
NOTE = LEFT | WRAP | MUTED | {"font_size": 10}
HEADING = LEFT | BOLD | {"font_size": 12, "font_color": NAVY}
HEADER = BOLD | WRAP | {"font_color": NAVY, "bg_color": PALE_BLUE}
LABEL = LEFT | MUTED
WARNING = NOTE | {"font_color": RUST}
CHECK = LEFT | WRAP | {"font_size": 10, "font_color": WHITE}  # so that OK draws no eye
ALARM = BOLD | {"font_color": RUST, "bg_color": PEACH}
NOTICE = BOLD | {"font_color": WHITE, "bg_color": BLUE}
LEADER = BOLD | {"bg_color": PALE_BLUE}
VERDICT = LEFT | WRAP | BOLD | {"font_size": 12, "font_color": NAVY, "bg_color": PALE_BLUE}

_RULED: Style = {"bottom": 1, "bottom_color": RULE}
TEXT = _RULED | LEFT
WORD = _RULED | RIGHT
LONG_TEXT = TEXT | WRAP | {"font_size": 10}
INDEX = _RULED | CENTRE | MUTED


def number(pattern: str) -> Style:
    """Padded by its format, since LibreOffice drops an indent on the right now and then."""
    padded = ";".join(section and f"{section}_n" for section in pattern.split(";"))
    return _RULED | {"align": "right", "num_format": padded}


PERCENT = number("0.00%")
ROUGH_PERCENT = number("0.0%")
WHOLE = number("#,##0")
COMBOS = number("#,##0.0")
AMOUNT = number("#,##0.00")
GAIN = number("+#,##0.00;−#,##0.00;0.00")
STDERR = number('"± "0.00%;;"–"') | MUTED
AMOUNT_STDERR = number('"± "#,##0.00;;"–"') | MUTED

_INPUT: Style = {"bg_color": CREAM, "border": 1, "border_color": STRAW, "bottom_color": STRAW}
TEXT_INPUT = _INPUT | LEFT | {"num_format": "@"}  # or a spreadsheet takes 55:0.5 for a time
NUMBER_INPUT = number("General") | _INPUT
COUNT_INPUT = WHOLE | _INPUT

SQUARE = CENTRE | {"font_size": 9, "shrink": True, "border": 1, "border_color": RULE}
SQUARE_PERCENT = SQUARE | {"num_format": "0%"}
SQUARE_WEIGHT = SQUARE | {"num_format": '0%;;"·"'}
HAND = SQUARE | {"font_color": "#76828F", "bg_color": MIST, "border_color": WHITE}
PAINT = HAND | {"font_size": 10, "font_color": GREY, "bg_color": CREAM, "border_color": STRAW}
CARD = CENTRE | BOLD | {"font_size": 12, "shrink": True, "border": 2, "border_color": WHITE}

# The shades of a hand in a range: always, most of the time, and some of the time.
Shades = tuple[Style, Style, Style]
BLUES: Shades = (
    {"bg_color": BLUE, "font_color": WHITE},
    {"bg_color": SKY, "font_color": INK},
    {"bg_color": "#C5E1F3", "font_color": INK},
)
ORANGES: Shades = (
    {"bg_color": "#E68200", "font_color": INK},
    {"bg_color": "#F5B26B", "font_color": INK},
    {"bg_color": "#FBDDB8", "font_color": INK},
)
