"""LibreOffice Calc. An extension, in LibreOffice's own Python, hands each call to our worker."""
