"""Patterns and formats, each way."""

import duckdb
import pytest

from dbt_winnow.odcs.notes import NoEquivalentError
from dbt_winnow.odcs.patterns import to_ecma, to_re2
from dbt_winnow.odcs.time_formats import to_jdk, to_strftime


@pytest.mark.parametrize(
    ("ecma", "matches", "others"),
    [
        (r"\d{2}", ["12", "a\n123b"], ["1a2"]),
        ("^a|b$", ["ax", "xb"], ["xa", "bx"]),
        ("^(?:a|b)$", ["a", "b"], ["ab"]),
        ("^(?:a)(?:b|c)$", ["ac"], ["c"]),
        (r"^a\$", ["a$b"], ["a"]),
        ("^a.b$", ["a-b"], ["a\rb", "a\nb", "a\u2028b"]),
        (r"^a\sb[^\s]$", ["a\u00a0bc", "a\vbc"], ["a b\u3000"]),
        (r"^[[:x][^]\u00e9\/$", [":\né/"], ["a\né/"]),
        (r"^(?<n>[\w-.]){,2}$", ["-{,2}"], ["--"]),
        (r"^\p{Lu}$", ["É"], ["é"]),
        ("", ["anything"], []),
        ("^$", [], ["a"]),
    ],
)
def test_an_imported_pattern_matches_the_same_texts(ecma, matches, others):
    query = "select text from unnest(?) as t(text) where regexp_full_match(text, ?)"
    assert [text for (text,) in duckdb.execute(query, [matches + others, to_re2(ecma)]).fetchall()] == matches


@pytest.mark.parametrize(
    "ecma",
    [
        "(?=a)b",
        "(?<!a)b",
        r"(a)\1",
        "(?i)a",
        "a{1001}",
        "(a{40}){40}",
        "a{2,1}",
        "a++",
        "*a",
        "(a",
        "a)",
        "[a",
        "[]",
        "[b-a]",
        r"\ud83d",
        r"a\Z",
        "a\\",
    ],
)
def test_a_pattern_that_re2_cannot_say_is_refused(ecma):
    with pytest.raises(NoEquivalentError):
        to_re2(ecma)


def test_an_exported_pattern_is_anchored_and_spelled_out():
    written = [r"EV-\d+", "^a|b$", r"a.\s\x{e9}\-", r"(?P<n>[\s-]){2}"]
    assert list(map(to_ecma, written)) == [
        r"^EV-\d+$",
        "^(?:a|b)$",
        r"^a[^\n][\t\n\f\r ]\u00e9-$",
        r"^([\t\n\f\r -]){2}$",
    ]


@pytest.mark.parametrize("re2", ["(?i)a", "[[:alpha:]]", "[]a]", r"\pL", r"\Qa\E", r"\101"])
def test_a_pattern_that_ecma_cannot_say_is_refused(re2):
    with pytest.raises(NoEquivalentError):
        to_ecma(re2)


@pytest.mark.parametrize(
    ("jdk", "strftime"),
    [
        ("dd/MM/yyyy", "%d/%m/%Y"),
        ("yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX", "%Y-%m-%dT%H:%M:%S.%f%z"),
        ("EEE, dd MMMM yy hh' o''clock 'a", "%a, %d %B %y %I o'clock %p"),
        ("yyyy%''DDD", "%Y%%'%j"),
    ],
)
def test_a_format_goes_both_ways(jdk, strftime):
    assert (to_strftime(jdk), to_jdk(strftime, 2000)) == (strftime, jdk)


@pytest.mark.parametrize(
    "jdk",
    [
        "YYYY-MM-DD",
        "yyyy-mm-dd",
        "dd.MM",
        "yyyy-MM-dd hh:mm",
        "yyyy-MM-dd[ HH]",
        "XXX yyyy",
        "yyyy z",
        "yyyy 'a",
        "yyyy yy",
        "yyyyMd",
    ],
)
def test_a_format_that_would_be_read_otherwise_is_refused(jdk):
    with pytest.raises(NoEquivalentError):
        to_strftime(jdk)


@pytest.mark.parametrize("strftime", ["%d/%m/%y", "iso", "epoch_seconds"])
def test_a_format_that_the_jdk_lacks_is_refused(strftime):
    with pytest.raises(NoEquivalentError):
        to_jdk(strftime, None)
