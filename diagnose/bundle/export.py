"""The collectors as one file that needs only Python 3.8."""

import importlib.util
import zipfile
from pathlib import Path

from diagnose.collect.output import refuse_overwrite, replacing

_PACKAGE = Path(__file__).resolve().parent.parent

# An older Python must get as far as the message, so this has no newer syntax.
_MAIN = """\
import sys

if sys.version_info < (3, 8):
    sys.stderr.write("This collector needs Python 3.8 or later.\\n")
    sys.exit(2)

from diagnose.collect.standalone import main

main()
"""


def export_collector(path: str) -> None:
    refuse_overwrite(path, "collector")
    modules = [_PACKAGE / "__init__.py", *sorted((_PACKAGE / "collect").rglob("*.py"))]
    files = {str(module.relative_to(_PACKAGE.parent)): module.read_bytes() for module in modules}
    files["__main__.py"] = _MAIN.encode()
    # NVIDIA's binding is one file of pure Python, with its licence at the top.
    if (binding := importlib.util.find_spec("pynvml")) and binding.origin:
        files["pynvml.py"] = Path(binding.origin).read_bytes()
    with replacing(path, 0o755) as file:
        file.write(b"#!/usr/bin/env python3\n")
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in files.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
