"""A mistake on the command line is named, with exit code 2."""

import pytest


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("helper candidates --help", 0, "Example: helper candidates"),
        ("helper sugest", 2, "Did you mean 'suggest'?"),
        ("helper review", 2, "Missing argument 'ANSWER'"),
        ("etl load --idioms", 2, "'--idioms' requires an argument"),
    ],
)
def test_help_and_usage_errors(cli, line, code, said):
    ran = cli(line)
    assert (ran.code, said in ran.out + ran.err) == (code, True)
