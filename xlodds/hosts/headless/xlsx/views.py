"""Which sheet a saved workbook opens at."""

from pathlib import Path

from xlodds.hosts.headless.xlsx.package import Changes, Package, as_bytes, relationship_id
from xlodds.hosts.headless.xlsx.reading import main_part


def set_active_sheet(path: Path, name: str) -> None:
    """No other tab stays selected, or Excel would group the sheets and type into them all."""
    package = Package(path)
    main = main_part(package)
    book, links = package.tree(main), package.relationships(main)
    changes: Changes = {}
    for number, sheet in enumerate(book.iterfind("{*}sheets/{*}sheet")):
        is_active = sheet.get("name") == name
        part = links[relationship_id(sheet)].target
        root = package.tree(part)
        for view in root.iterfind("{*}sheetViews/{*}sheetView"):
            view.set("tabSelected", str(int(is_active)))
        changes[part] = as_bytes(root)
        if is_active:
            for view in book.iterfind("{*}bookViews/{*}workbookView"):
                view.set("activeTab", str(number))
    package.save(path, changes | {main: as_bytes(book)})
