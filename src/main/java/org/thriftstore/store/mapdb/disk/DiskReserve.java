package org.thriftstore.store.mapdb.disk;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Keeps a way out of a full disk. Writes that add data stop while there is still room to flush the
 * memtables, to delete, and to start again. As others can fill the disk too, and a quota does not
 * show in the free space, a small ballast file is given up when a write fails all the same.
 */
public final class DiskReserve {
  private static final long MIN_RESERVE_BYTES = 8 << 20;
  private static final long MAX_RESERVE_BYTES = 64 << 20;
  private static final int DISK_BYTES_PER_RESERVED_BYTE = 16;

  /** Deletions and merges leave one part in this many for the manifest and for a start. */
  private static final int LAST_PART = 4;

  private static final int BALLAST_BYTES = 2 << 20;

  /** What there is room for. */
  public enum Room {
    ANYTHING,
    DELETIONS,
    NO_WRITE
  }

  private final Disk disk;
  private final Path dataDirectory;
  private final Path logDirectory;
  private final Path ballast;
  private volatile Room room = Room.ANYTHING;
  private volatile boolean ballastSpent;
  private boolean hasBallast;

  public DiskReserve(Disk disk, Path dataDirectory, Path logDirectory) {
    this.disk = disk;
    this.dataDirectory = dataDirectory;
    this.logDirectory = logDirectory;
    ballast = dataDirectory.resolve("thriftstore.reserve");
  }

  /** As last measured. */
  public Room room() {
    return room;
  }

  /** Looks at the disks, given what a flush has yet to write and a record about to be logged. */
  public Room measure(long unflushedBytes, long recordBytes) {
    Disk.Space data = disk.space(dataDirectory);
    Disk.Space log = disk.space(logDirectory);
    if (isShort(data, LAST_PART, recordBytes) || isShort(log, LAST_PART, recordBytes)) {
      room = Room.NO_WRITE;
    } else if (ballastSpent
        || isShort(data, 1, unflushedBytes + 2 * recordBytes)
        || isShort(log, 1, recordBytes)) {
      room = Room.DELETIONS;
    } else {
      room = Room.ANYTHING;
    }
    return room;
  }

  /** Whether a new data file of this size would leave the reserve alone. */
  public boolean fits(long bytes) {
    return !isShort(disk.space(dataDirectory), 1, bytes);
  }

  /** Whether even a merge that would free space must give up. */
  public boolean isUsedUp() {
    return isShort(disk.space(dataDirectory), LAST_PART, 0);
  }

  private static boolean isShort(Disk.Space space, int part, long wantedBytes) {
    long share = space.totalBytes() / DISK_BYTES_PER_RESERVED_BYTE;
    long reserve = Math.max(MIN_RESERVE_BYTES, Math.min(MAX_RESERVE_BYTES, share));
    return space.isKnown() && space.usableBytes() - wantedBytes < reserve / part;
  }

  /** Why a write is refused. */
  public String problem() {
    return "The disk of "
        + (fits(0) && isShort(disk.space(logDirectory), 1, 0) ? logDirectory : dataDirectory)
        + " is full. Free space on it: truncate, drop or remove, and clear snapshots";
  }

  /** Writes the ballast, if it is missing and there is room for it and for as much again. */
  public synchronized void keepBallast() throws IOException {
    if (hasBallast || !fits(2L * BALLAST_BYTES)) {
      return;
    }
    // Zeros would take no room on a file system that compresses.
    byte[] noise = new byte[BALLAST_BYTES];
    ThreadLocalRandom.current().nextBytes(noise);
    try (WritableFile file = disk.create(ballast)) {
      file.write(0, noise, 0, noise.length);
      if (ballastSpent) {
        file.write(noise.length, noise, 0, noise.length);
        file.truncate(noise.length);
      }
      hasBallast = true;
      ballastSpent = false;
    } catch (IOException stillFull) {
      disk.delete(ballast);
    }
  }

  /** After a failed write: gives the ballast up, and says whether there was one. */
  public synchronized boolean spendBallast() {
    if (!hasBallast) {
      return false;
    }
    try {
      dropBallast();
    } catch (IOException e) {
      return false;
    }
    ballastSpent = true;
    room = Room.DELETIONS;
    return true;
  }

  /** At a start, which may need the room, and at a stop. */
  public synchronized void dropBallast() throws IOException {
    disk.delete(ballast);
    hasBallast = false;
  }
}
