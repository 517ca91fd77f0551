package org.thriftstore.store.mapdb.snapshot;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The space that only snapshots hold. There may be thousands, so it is counted only after a change.
 */
public final class SnapshotSpace {
  private record State(List<Path> snapshots, Set<Long> liveFiles) {}

  private final Snapshots snapshots;
  private @Nullable State counted;
  private long bytes;

  public SnapshotSpace(Snapshots snapshots) {
    this.snapshots = snapshots;
  }

  /** Given the numbers of the files that the store has. */
  public synchronized long bytes(Set<Long> liveFiles) {
    try {
      State state = new State(snapshots.directories(), liveFiles);
      if (!state.equals(counted)) {
        bytes = state.snapshots.isEmpty() ? 0 : snapshots.ownBytes(liveFiles);
        counted = state;
      }
    } catch (IOException clearedMeanwhile) {
      counted = null;
    }
    return bytes;
  }
}
