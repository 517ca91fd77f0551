package org.thriftstore.cql.read;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.row.CellLayout;

/**
 * Where a query's rows come from, whatever is then done with them.
 *
 * @param lookup null unless the rows are found through an index. As in Cassandra, a query that no
 *     index serves can be prepared, and is refused when it runs
 * @param filters what rows must pass beyond lying in the partitions and the ranges
 * @param showsBarePartitions whether a partition with only static values counts as a row
 * @param needsOnlyPresence whether it is enough to learn that a partition has some row
 */
record QueryRows(
    CellLayout layout,
    Partitions partitions,
    boolean scansRing,
    ClusteringRanges ranges,
    @Nullable Supplier<IndexLookup> lookup,
    List<Restriction> filters,
    boolean reversed,
    boolean distinct,
    boolean needsStatics,
    boolean showsBarePartitions,
    boolean needsOnlyPresence) {}
