"""Adding a part to a workbook or taking one out, with the two lists that must know of it."""

import posixpath
import uuid

from lxml import etree

from xlodds.hosts.headless.xlsx.package import (
    Changes,
    Package,
    as_bytes,
    relationships_part,
    tag_like,
)

_CONTENT_TYPES = "[Content_Types].xml"


class Manifest:
    def __init__(self, package: Package, main: str) -> None:
        self._package, self._main = package, main
        self._types = package.tree(_CONTENT_TYPES)
        self._links = package.tree(relationships_part(main))
        self._parts: Changes = {}

    def add(self, name: str, kind: str, data: bytes) -> None:
        """Add a part beside the main one. Its kind is such as "sheetMetadata"."""
        part = posixpath.join(posixpath.dirname(self._main), name)
        self._parts[part] = data
        etree.SubElement(
            self._types,
            tag_like(self._types, "Override"),
            PartName=f"/{part}",
            ContentType=f"application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml",
        )
        # The strict format and the usual one spell kinds differently, up to the last word.
        sheet_kinds = (link.get("Type", "") for link in self._links.iterfind("{*}Relationship"))
        stem = next(each for each in sheet_kinds if each.endswith("worksheet"))
        etree.SubElement(
            self._links,
            tag_like(self._links, "Relationship"),
            Id=f"rId{uuid.uuid5(uuid.NAMESPACE_URL, name).hex[:8]}",
            Type=stem.removesuffix("worksheet") + kind,
            Target=name,
        )

    def remove(self, part: str) -> None:
        self._parts |= dict.fromkeys((part, relationships_part(part)))
        targets = self._package.relationships(self._main)
        for link in self._links.findall("{*}Relationship"):
            if (found := targets.get(link.get("Id", ""))) and found.target == part:
                self._links.remove(link)
        for entry in self._types.findall("{*}Override"):
            if entry.get("PartName", "").lower() == f"/{part}":
                self._types.remove(entry)

    def changes(self) -> Changes:
        if not self._parts:
            return {}
        lists = {_CONTENT_TYPES: self._types, relationships_part(self._main): self._links}
        return self._parts | {part: as_bytes(root) for part, root in lists.items()}
