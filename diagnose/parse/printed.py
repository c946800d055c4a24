"""A line as its program printed it, without what a container runtime, syslog or the journal put before it."""

import re

from diagnose.parse.dates import NAMED_DATE

# As `docker logs -t`, `kubectl logs --timestamps` and the runtimes' own files give it.
RUNTIME_STAMP = r"\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:?\d\d)"

_TAG = r" [\w.-]+ [\w./@-]+\[\d+\]:"
_WRAPPER = rf"(?:{RUNTIME_STAMP}(?:{_TAG})?|{NAMED_DATE}{_TAG})(?: |$)"


def printed(text: str) -> str:
    """Indentation is kept, since tables and drawings are read by their columns."""
    wrapper = re.match(_WRAPPER, text)
    return text[wrapper.end() :] if wrapper else text
