package org.thriftstore.store.mapdb.snapshot;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The space that only snapshots hold. There may be thousands, so it is counted only after a change.
 */
public final class SnapshotSpace {
  private record State(List<Path> snapshots, long storeGeneration) {}

  private final Snapshots snapshots;
  private @Nullable State counted;
  private long bytes;

  public SnapshotSpace(Snapshots snapshots) {
    this.snapshots = snapshots;
  }

  /** A commit of the store may have left a file to the snapshots alone. */
  public synchronized long bytes(long storeGeneration) {
    try {
      State state = new State(snapshots.directories(), storeGeneration);
      if (!state.equals(counted)) {
        bytes = state.snapshots.isEmpty() ? 0 : snapshots.ownBytes();
        counted = state;
      }
    } catch (IOException clearedMeanwhile) {
      counted = null;
    }
    return bytes;
  }
}
