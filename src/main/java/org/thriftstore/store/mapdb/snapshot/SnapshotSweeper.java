package org.thriftstore.store.mapdb.snapshot;

import java.io.IOException;
import java.time.Instant;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Clears the snapshots that nobody asked to keep, once their time is over. */
public final class SnapshotSweeper {
  private static final Logger LOG = LoggerFactory.getLogger(SnapshotSweeper.class);
  private static final Pattern AUTOMATIC =
      Pattern.compile("(\\d{8}T\\d{6}\\.\\d{3}Z)-(drop|truncate)-.*");
  private static final Pattern LENT = Pattern.compile("for-backup-[0-9a-f-]{36}");

  private final Snapshots snapshots;

  public SnapshotSweeper(Snapshots snapshots) {
    this.snapshots = snapshots;
  }

  /** For a snapshot that lasts only while a backup reads it. */
  public static String newLentName() {
    return "for-backup-" + UUID.randomUUID();
  }

  /** Those that were lent when the last server was killed. */
  public void clearLent() {
    clear(name -> LENT.matcher(name).matches());
  }

  /** Those that a truncate or a drop took before that time. */
  public void clearAutomaticBefore(Instant limit) {
    String time = Snapshots.TIME.format(limit);
    clear(
        name -> {
          Matcher automatic = AUTOMATIC.matcher(name);
          return automatic.matches() && automatic.group(1).compareTo(time) < 0;
        });
  }

  private void clear(Predicate<String> isOver) {
    try {
      for (String name : snapshots.names()) {
        if (isOver.test(name)) {
          clearUnlessServed(name);
        }
      }
    } catch (IOException e) {
      LOG.warn("Cannot clear old snapshots: {}", e.toString());
    }
  }

  private void clearUnlessServed(String name) throws IOException {
    if (!snapshots.hasBeenServed(name)) {
      snapshots.clear(name);
      LOG.info("Cleared the snapshot {}, whose time is over", name);
    }
  }
}
