"""The file: a zip of XML parts, of which we read a few and patch fewer."""
