"""An xlsx or ods file, unpacked within bounds before calamine sees it."""

import io
import zipfile

from ansage.importing.spreadsheet.extent import Extent
from ansage.importing.user_files import LARGEST, TooLarge

_MOST_PARTS = 2_000


def measured(content: bytes, source: str) -> io.BytesIO:
    """A copy with only the parts that were measured, so without pictures."""
    copy, extent = io.BytesIO(), Extent(source)
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
        parts = {
            part.filename: part
            for part in packed.infolist()
            if part.filename.lower().endswith((".xml", ".rels", "mimetype"))
            and part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        }
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts.values()) > LARGEST:
            raise TooLarge(source)
        for name, part in parts.items():
            with packed.open(part) as opened:
                xml = opened.read(part.file_size)
            if xml and name != "mimetype":
                extent.measure(xml)
            # Calamine would read an error such as #REF! as an empty cell.
            unpacked.writestr(name, xml.replace(b' t="e"', b' t="str"'))
    extent.finish()
    copy.seek(0)
    return copy
