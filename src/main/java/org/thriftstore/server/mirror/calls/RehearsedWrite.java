package org.thriftstore.server.mirror.calls;

import com.google.common.collect.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.Slice;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.OldCluster;
import org.thriftstore.server.mirror.state.RowId;
import org.thriftstore.store.RowMutation;

/**
 * A client's write, as far as a rehearsal on our side has worked it out.
 *
 * @param rows all that it may change, if they are known
 * @param mutations null unless the write has the same effect on both sides. A condition, a server's
 *     timestamp and the deletion of a counter do not
 * @param landsLate whether it may be acknowledged before it can be read
 * @param refusal why our side would not take it, if so
 */
record RehearsedWrite(
    @Nullable List<RowId> rows,
    @Nullable List<RowMutation> mutations,
    boolean landsLate,
    @Nullable String refusal) {

  static RehearsedWrite of(SideLink rehearsal, ClientState state, Errand errand, OldCluster old) {
    CqlGist gist = errand.gist();
    Intent intent = new Intent(List.of(), Consistency.ONE, true);
    String refusal = null;
    try {
      rehearsal.call(state, errand, new CapturedReply().reply());
    } catch (Intent thrown) {
      intent = thrown;
    } catch (RuntimeException e) {
      refusal = String.valueOf(e.getMessage());
    }
    boolean isAlike = refusal == null && intent.isPlain && isAlike(intent.mutations, gist != null);
    List<RowId> rows = errand.rows();
    if (gist != null) {
      isAlike &= gist.isRepeatable();
      // A condition keeps to one row, but a change to a list stops at the first that it reads.
      boolean isComplete = intent.isPlain || intent.consistency.isSerial() || gist.isOfOneRow();
      rows =
          refusal == null && isComplete
              ? intent.mutations.stream().map(Intent::idOf).distinct().toList()
              : null;
    } else if (old.isClassic()) {
      // 0.6 stores a key that is not UTF-8 as the text that it decodes to.
      rows = rows.stream().map(it -> new RowId(it.table(), Bytes.utf8(it.key().toUtf8()))).toList();
      isAlike &= rows.equals(errand.rows());
    }
    return new RehearsedWrite(
        rows, isAlike ? intent.mutations : null, intent.consistency == Consistency.ANY, refusal);
  }

  private static boolean isAlike(List<RowMutation> mutations, boolean isCql) {
    for (RowMutation row : mutations) {
      if (row.table().isCounter()
          ? !row.changes().stream().allMatch(Change.Increment.class::isInstance)
          : isCql) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether a mutation may be applied to the side that follows as it is. Cassandra may lose an
   * addition to a counter that was once deleted, so a new counter is left to a repair, which looks.
   */
  static boolean mayRepeat(RowMutation row, MirrorParts parts) {
    if (!row.table().isCounter()) {
      return true;
    }
    List<Bytes> names = Lists.transform(row.changes(), it -> ((Change.Increment) it).name());
    Slice slice = Slice.ofNames(names, row.table().comparator());
    return !parts.doubts().covers(Intent.idOf(row))
        && parts
                .database()
                .store()
                .slice(row.table(), row.key(), slice, Consistency.LOCAL_ONE)
                .toList()
                .size()
            == slice.ranges().size();
  }
}
