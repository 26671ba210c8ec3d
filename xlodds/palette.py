"""The font and colours of every workbook, and the screen that its sheets fit.

Blue against orange stays distinct to colour-blind readers.
"""

# Every system has Arial or a font of the same widths. LibreOffice sizes columns by the default
# font, and its stand-in for Calibri can make a sheet 40% wider.
FONT = "Arial"

# The pixels of cells that fit a screen of 1366 × 768 in LibreOffice, which draws columns wider.
WINDOW = 1130, 550

INK = "#1F2933"
GREY = "#616E7C"
RULE = "#D9DEE4"
NAVY = "#1B3A57"
BLUE = "#0072B2"
SKY = "#6DB3E2"
PALE_BLUE = "#DCEDF8"
ORANGE = "#E69F00"
APRICOT = "#F2A65A"
RUST = "#B3400B"
CREAM = "#FFF8DC"
STRAW = "#E8D9A0"
PALE_GREY = "#B8C0C8"
MIST = "#F3F5F7"
PEACH = "#FDEBDD"
WHITE = "#FFFFFF"
