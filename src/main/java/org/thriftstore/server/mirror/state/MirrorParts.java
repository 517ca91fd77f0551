package org.thriftstore.server.mirror.state;

import org.jspecify.annotations.Nullable;
import org.thriftstore.db.Database;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;

/** What a mirror's calls and its background work share. */
public record MirrorParts(
    MirrorSettings settings,
    Database database,
    OldCluster old,
    Ledger ledger,
    RowGuard guard,
    Doubts doubts,
    DoubtLog doubtLog,
    Evidence evidence) {

  public static MirrorParts of(MirrorSettings settings, Database database, MirrorState state) {
    Ledger ledger = new Ledger(settings.directory(), state);
    RowGuard guard = new RowGuard();
    Doubts doubts = new Doubts(ledger, settings.settleTime());
    return new MirrorParts(
        settings,
        database,
        new OldCluster(settings, state.clusterName()),
        ledger,
        guard,
        doubts,
        new DoubtLog(settings.directory(), guard, doubts),
        new Evidence());
  }

  public MirrorState state() {
    return ledger.state();
  }

  /** Whether the table is one to mirror, and not excluded or the servers' own. */
  public boolean isWanted(String name) {
    int dot = name.indexOf('.');
    return state().tables().containsKey(name)
        || settings.selection().includes(name.substring(0, dot), name.substring(dot + 1));
  }

  /** The old cluster has served a table, which may be one that it hides from the mirror. */
  public void noteUse(String name) {
    if (!state().tables().containsKey(name) && isWanted(name)) {
      evidence.strays().add(name);
    }
  }

  /** Our definition of a table that is mirrored, by its qualified name. */
  public @Nullable Table table(String name) {
    int dot = name.indexOf('.');
    return state().tables().containsKey(name)
        ? database.catalog().table(name.substring(0, dot), name.substring(dot + 1))
        : null;
  }

  /**
   * Whether this server can answer for the table before the old cluster is let go. Repairs reach
   * that as cells, and Cassandra 3 takes none of a CQL table, nor Cassandra 2 those of a
   * collection.
   */
  public boolean canLead(String name) {
    Table table = table(name);
    return table != null
        && (table.layout() != Layout.CQL
            || (!state().release().startsWith("3")
                && table.columns().stream().noneMatch(it -> it.type().isMultiCell())));
  }
}
