package org.thriftstore.server.mirror.state;

import com.google.common.collect.ImmutableSortedMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a mirror keeps on disk, besides its rows in doubt.
 *
 * @param clusterName the old cluster's, which tells it from one at a mistyped address
 * @param release the old cluster's, or empty if it is too old to say
 * @param isAtRest whether the server stopped cleanly or, once finished, its data is marked as whole
 * @param tables by qualified name, the only ones that the mirror may write, truncate or drop
 * @param keyspaces those that it made, and so may drop
 * @param dropping the keyspaces and tables whose drop a client has lately sent to the old cluster
 */
public record MirrorState(
    MirrorStage stage,
    String clusterName,
    String release,
    boolean isAtRest,
    Map<String, MirroredTable> tables,
    Set<String> keyspaces,
    Set<String> dropping) {

  public MirrorState {
    tables = ImmutableSortedMap.copyOf(tables);
    keyspaces = Set.copyOf(keyspaces);
    dropping = Set.copyOf(dropping);
  }

  public static MirrorState first(String clusterName, String release) {
    return new MirrorState(
        MirrorStage.FOLLOWING, clusterName, release, true, Map.of(), Set.of(), Set.of());
  }

  /** Whether this server answers for the table. The old cluster does for one that is left out. */
  public boolean weLead(String table) {
    MirroredTable known = tables.get(table);
    return stage == MirrorStage.FINISHED || (known != null && !known.oldLeads());
  }

  public MirrorState withStage(MirrorStage next) {
    return new MirrorState(next, clusterName, release, isAtRest, tables, keyspaces, dropping);
  }

  public MirrorState atRest(boolean rests) {
    return new MirrorState(stage, clusterName, release, rests, tables, keyspaces, dropping);
  }

  public MirrorState withKeyspaces(Set<String> made) {
    return new MirrorState(stage, clusterName, release, isAtRest, tables, made, dropping);
  }

  public MirrorState withDropping(Set<String> names) {
    return new MirrorState(stage, clusterName, release, isAtRest, tables, keyspaces, names);
  }

  /** Adds or replaces a table or, with null, removes it. */
  public MirrorState with(String name, @Nullable MirroredTable table) {
    Map<String, MirroredTable> changed = new HashMap<>(tables);
    changed.compute(name, (same, before) -> table);
    return new MirrorState(stage, clusterName, release, isAtRest, changed, keyspaces, dropping);
  }

  /** Changes the tables whose names pass the test. */
  public MirrorState changing(Predicate<String> names, UnaryOperator<MirroredTable> change) {
    Map<String, MirroredTable> changed = new HashMap<>(tables);
    changed.replaceAll((name, table) -> names.test(name) ? change.apply(table) : table);
    return new MirrorState(stage, clusterName, release, isAtRest, changed, keyspaces, dropping);
  }
}
