package org.thriftstore.store.mapdb.log;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.WritableFile;

/**
 * A log file that many threads append to. A record has reached the operating system when {@link
 * #append} returns, and threads that wait for the disk share one sync. After a failed sync it takes
 * no more records.
 */
public final class LogSegment implements Closeable {
  private static final int PREALLOCATION_BYTES = 256 << 10;

  /** Above this size, the sync of a record costs more than the sync of the file's new length. */
  private static final int SMALL_RECORD_BYTES = 16 << 10;

  private final long number;
  private final Path path;
  private final WritableFile file;
  private final boolean syncsEachWrite;
  private final GroupSync syncs;

  private final Object appendLock = new Object();
  private long allocatedBytes;
  private volatile long writtenBytes;
  private volatile boolean lastAppendFailed;

  private LogSegment(long number, Path path, WritableFile file, boolean syncsEachWrite) {
    this.number = number;
    this.path = path;
    this.file = file;
    this.syncsEachWrite = syncsEachWrite;
    syncs = new GroupSync(file, this::size);
  }

  /**
   * Makes a segment, durably.
   *
   * @param syncsEachWrite if so, zeros are written ahead, which makes those syncs twice as quick
   */
  public static LogSegment create(LogDirectory directory, long number, boolean syncsEachWrite)
      throws IOException {
    Path path = directory.segment(number);
    Disk disk = directory.disk();
    WritableFile created = disk.create(path);
    WritableFile file = syncsEachWrite ? created : disk.forAppends(created, path);
    LogSegment segment = new LogSegment(number, path, file, syncsEachWrite);
    try {
      BytesBuilder opening = RecordFrames.begin(0).add(directory.openingRecord());
      RecordFrames.close(opening);
      segment.write(opening);
      if (!segment.trySync()) {
        throw requireNonNull(segment.syncs.failure());
      }
      disk.syncDirectory(directory.path());
      return segment;
    } catch (IOException e) {
      segment.close();
      throw e;
    }
  }

  public long number() {
    return number;
  }

  public long size() {
    return writtenBytes;
  }

  public boolean hasFailed() {
    return syncs.failure() != null;
  }

  /** Whether the last append worked, and the next one may. */
  public boolean isHealthy() {
    return !lastAppendFailed && !hasFailed();
  }

  /** Appends a record made with {@link RecordFrames#begin}, and gives the offset of its end. */
  public long append(BytesBuilder frame) {
    RecordFrames.close(frame);
    synchronized (appendLock) {
      IOException earlier = syncs.failure();
      if (earlier != null) {
        throw failed(Kind.UNAVAILABLE, earlier);
      }
      try {
        if (syncsEachWrite
            && frame.length() < SMALL_RECORD_BYTES
            && writtenBytes + frame.length() > allocatedBytes) {
          writeAhead();
        }
        long end = write(frame);
        if (lastAppendFailed) {
          lastAppendFailed = false;
        }
        return end;
      } catch (IOException e) {
        lastAppendFailed = true;
        throw failed(undoAppend() ? Kind.UNAVAILABLE : Kind.OUTCOME_UNKNOWN, e);
      }
    }
  }

  /** On a disk too full for the zeros, the record itself may still fit. */
  private void writeAhead() throws IOException {
    long from = Math.max(writtenBytes, allocatedBytes);
    allocatedBytes = from + PREALLOCATION_BYTES;
    try {
      file.write(from, new byte[PREALLOCATION_BYTES], 0, PREALLOCATION_BYTES);
    } catch (IOException e) {
      file.truncate(from);
    }
  }

  private long write(BytesBuilder frame) throws IOException {
    long offset = writtenBytes;
    RecordFrames.place(frame, number, offset, syncs.syncedBytes());
    file.write(offset, frame.array(), 0, frame.length());
    writtenBytes = offset + frame.length();
    return writtenBytes;
  }

  /** Cuts off what a failed write left, so that the segment can go on once there is space. */
  private boolean undoAppend() {
    allocatedBytes = 0;
    try {
      file.truncate(writtenBytes);
    } catch (IOException e) {
      syncs.fail(e);
      return false;
    }
    return syncs.syncAnyway();
  }

  /** Returns once everything before the offset is on the disk. */
  public void awaitSync(long offset) {
    if (!syncs.syncThrough(offset)) {
      throw failed(Kind.OUTCOME_UNKNOWN, syncs.failure());
    }
  }

  /** Syncs what has been appended, and says whether it is on the disk. */
  public boolean trySync() {
    return syncs.syncThrough(writtenBytes);
  }

  private RequestException failed(Kind kind, @Nullable IOException cause) {
    return new RequestException(kind, "Cannot write the commit log " + path + ": " + cause, cause);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
