"""The breakages to try on each kind of check."""

from collections.abc import Callable, Iterator

from dbt_winnow.prove.catalogue import cells, general, keys, periods, tables
from dbt_winnow.prove.copies import Breakage
from dbt_winnow.prove.target import Target

Maker = Callable[[Target], Iterator[Breakage]]
AIMED: dict[str, Maker] = {
    "not_null": cells.null,
    "unique": keys.repeated_value,
    "accepted_values": cells.outside_set,
    "relationships": keys.orphan_value,
    "winnow.complete": cells.missing,
    "winnow.row_count": tables.wrong_count,
    "winnow.partitions_present": periods.lost_period,
    "winnow.unique_key": keys.repeated_key,
    "winnow.no_double_ingestion": keys.second_surrogate,
    "winnow.no_retry_storm": keys.retry,
    "winnow.no_overlaps": keys.overlap,
    "winnow.in_range": cells.past_bound,
    "winnow.in_set": cells.outside_set,
    "winnow.matches": cells.off_pattern,
    "winnow.converts": cells.unconvertible,
    "winnow.holds": general.against_rule,
    "winnow.aggregate_in_range": general.moved_aggregate,
    "winnow.aggregates_agree": general.moved_aggregate,
    "winnow.no_orphans": keys.orphan,
    "winnow.fresh": periods.stale,
    "winnow.before_cutoff": periods.past_cutoff,
    "winnow.arrives_within": periods.late,
    "winnow.mean_drift": periods.shifted_mean,
    "winnow.null_rate_drift": periods.more_nulls,
    "winnow.volume_drift": periods.changed_volume,
    "winnow.distribution_drift": periods.changed_mix,
    "winnow.routed_once": tables.misrouted,
    "winnow.reject_rate": tables.more_rejected,
    "winnow.reconciles": tables.unreconciled,
    "winnow.rows_match": tables.unmatched,
    "winnow.schema_matches": tables.changed_columns,
}
# Their arguments may be SQL, or a type may not hold the aimed value.
_ALSO_GENERAL = {
    *("not_null", "unique", "accepted_values", "relationships"),
    *("winnow.in_range", "winnow.in_set", "winnow.matches", "winnow.holds"),
}


def rounds(test: str) -> Iterator[tuple[Maker, bool]]:
    """Rounds to try until one fires, each with whether to stop at its first breakage that does."""
    if test in AIMED:
        yield AIMED[test], False
    if test not in AIMED or test in _ALSO_GENERAL:
        yield general.any_breakage, True
