package org.thriftstore.store.mapdb.tree;

import com.google.common.util.concurrent.Striped;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.thriftstore.model.Bytes;

/**
 * Keeps writers of one key apart. Every write holds a lock, so taking them all stops all writes.
 */
public final class RowLocks {
  private static final int STRIPES = 1024;

  /** Locks that have been taken. */
  public record Held(Iterable<Lock> locks) {
    public void release() {
      locks.forEach(Lock::unlock);
    }
  }

  private final Striped<Lock> stripes = Striped.lock(STRIPES);

  private Held lock(Bytes key) {
    return take(List.of(stripes.get(key)));
  }

  public Held lock(List<Bytes> keys) {
    // bulkGet orders the locks, so that two batches cannot wait for each other.
    return keys.size() == 1 ? lock(keys.get(0)) : take(stripes.bulkGet(keys));
  }

  public Held lockAll() {
    List<Lock> all = new ArrayList<>(stripes.size());
    for (int i = 0; i < stripes.size(); i++) {
      all.add(stripes.getAt(i));
    }
    return take(all);
  }

  private static Held take(Iterable<Lock> locks) {
    locks.forEach(Lock::lock);
    return new Held(locks);
  }
}
