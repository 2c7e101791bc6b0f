import re
from contextlib import contextmanager

import pytest

from etl.terminal.cures import with_cure


@contextmanager
def raises_in_terminal(kind, pattern):
    """A terminal adds flags, variables and commands. The error itself names none."""
    with pytest.raises(kind) as caught:
        yield caught
    assert re.search(pattern, with_cure(caught.value))
    assert not re.search("`etl |--[a-z]|HANDLE_", str(caught.value))
