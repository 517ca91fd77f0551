package org.thriftstore.server.mirror.repair;

import com.google.common.collect.Comparators;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.Table;
import org.thriftstore.server.mirror.state.Evidence;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.MirroredTable;
import org.thriftstore.server.mirror.state.RowId;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.ThriftRows;
import org.thriftstore.tool.transfer.rows.Difference;
import org.thriftstore.tool.transfer.rows.RowComparison;
import org.thriftstore.tool.transfer.rows.RowEqualizer;
import org.thriftstore.tool.transfer.rows.StoreRows;
import org.thriftstore.tool.transfer.rows.TableRows;

/** One table's rows on the side that leads and on the side that follows. For one thread. */
final class TablePair {
  private static final long EARLIEST_WRITE_SECONDS = 1_199_145_600;
  private static final int CLOCK_MARGIN_SECONDS = 10;

  /** How a row differs, from the least to the most. */
  enum Verdict {
    /** Only in cells that have expired on one side, or are about to. */
    EXPIRY,
    /** The follower lacks something of the leader's. */
    BEHIND,
    /** The follower has something that the leader lacks. */
    SURPLUS
  }

  private final Table table;
  private final boolean oldLeads;
  private final Clock clock;
  private final Evidence evidence;
  private final TableRows leader;
  private final TableRows follower;

  TablePair(MirrorParts parts, Remote remote, Table table, boolean oldLeads) {
    this.table = table;
    this.oldLeads = oldLeads;
    this.clock = parts.database().clock();
    this.evidence = parts.evidence();
    ThriftRows old =
        new ThriftRows(
            remote, table, Expiry.asking(clock), LoggerFactory.getLogger(TablePair.class)::info);
    old.writer().keepDefaultTtl();
    TableRows ours =
        new StoreRows(parts.database().store(), table, parts.settings().level().consistency());
    this.leader = oldLeads ? old : ours;
    this.follower = oldLeads ? ours : old;
  }

  Table table() {
    return table;
  }

  boolean oldLeads() {
    return oldLeads;
  }

  RowId idOf(Bytes key) {
    return new RowId(table.qualifiedName(), key);
  }

  List<Bytes> keysAfter(MirroredTable progress) {
    return (progress.listsFollower() ? follower : leader)
        .keysAfter(Bytes.fromHex(progress.afterKey()));
  }

  List<Bytes> absentFromLeader(List<Bytes> keys) {
    return new RowComparison(leader, follower, clock).absentFromSource(keys);
  }

  /** The rows that differ. */
  Map<Bytes, Verdict> compare(List<Bytes> keys, Consumer<PlacedCell> leaderCells) {
    Map<Bytes, Verdict> verdicts = new HashMap<>();
    new RowComparison(leader, follower, clock)
        .compare(
            keys,
            noting(leaderCells),
            found -> verdicts.merge(found.key(), judge(found), Comparators::max));
    return verdicts;
  }

  RowEqualizer.Outcome makeEqual(List<Bytes> keys, Consumer<PlacedCell> leaderCells) {
    return new RowEqualizer(leader, follower, clock).makeEqual(keys, noting(leaderCells));
  }

  private Consumer<PlacedCell> noting(Consumer<PlacedCell> next) {
    return next.andThen(
        placed -> {
          if (placed.cell().expires()) {
            evidence.expires(table.qualifiedName());
          }
        });
  }

  private Verdict judge(Difference found) {
    Cell led = found.source();
    Cell followed = found.target();
    if (found.isFleeting() || ((oldLeads ? led : followed) == null && hasOutlived(found.cell()))) {
      return Verdict.EXPIRY;
    }
    return followed == null
            || (led != null && !table.isCounter() && followed.timestamp() < led.timestamp())
        ? Verdict.BEHIND
        : Verdict.SURPLUS;
  }

  /** A copy keeps its whole TTL where the old cluster cannot tell what is left of it. */
  private boolean hasOutlived(Cell copy) {
    long now = clock.instant().getEpochSecond();
    return copy.expires()
        && LongStream.of(1, 1_000, 1_000_000, 1_000_000_000)
            .map(perSecond -> copy.timestamp() / perSecond)
            .anyMatch(
                written ->
                    written >= EARLIEST_WRITE_SECONDS
                        && written <= now + CLOCK_MARGIN_SECONDS - copy.firstTtlSeconds());
  }
}
