package org.thriftstore.store.mapdb.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.store.mapdb.memory.Memtable;

/**
 * The memtables and files of a tree between two flushes or compactions.
 *
 * @param frozen the memtable that is being flushed
 */
record Version(Memtable active, @Nullable Memtable frozen, FileSet files) {
  static Version empty() {
    return new Version(new Memtable(), null, new FileSet(List.of()));
  }

  List<Memtable> memtables() {
    return frozen == null ? List.of(active) : List.of(active, frozen);
  }
}
