"""The programs that worksheet functions run in: Excel, LibreOffice, or none at all."""
