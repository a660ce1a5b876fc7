"""respell.py SPELLING FROM TO: save a UTF-8 file as another editor would, or cut it in half."""
import codecs
import sys
from pathlib import Path

spelling, source, target = sys.argv[1:]
text = Path(source).read_text(encoding="utf-8")
windows = text.replace("\n", "\r\n")
spell = {
    "crlf": windows.encode,
    "bom": lambda: text.encode("utf-8-sig"),
    "utf-16le": lambda: codecs.BOM_UTF16_LE + windows.encode("utf-16-le"),
    "utf-16be": lambda: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "latin-1": lambda: text.encode("latin-1"),
    "no-last-newline": text.rstrip().encode,
    "half": text[:len(text) // 2].encode,
}
Path(target).write_bytes(spell[spelling]())
