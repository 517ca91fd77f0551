package org.thriftstore.legacy.commitlog;

import java.nio.ByteBuffer;
import org.thriftstore.legacy.stream.LogPosition;
import org.thriftstore.legacy.stream.ReleaseLine;

/**
 * A segment of 0.6 to 2.0, which is one run of {@link EntryFrames}. Up to 1.0 the file grows with
 * them. From 1.1 it has a whole number of megabytes, a length of zero ends the entries, and what
 * follows may be left from the file's last use.
 */
final class FlatSegment {
  private static final int MEGABYTE = 1 << 20;

  private final Segment segment;
  private final Segment.Entries entries;
  private final ByteBuffer content;
  private final EntryFrames frames;
  private final boolean preallocated;

  FlatSegment(Segment segment, Segment.Entries entries) {
    this.segment = segment;
    this.entries = entries;
    content = segment.content();
    frames = new EntryFrames(content, content.limit(), segment.release());
    preallocated =
        segment.release().isAtLeast(ReleaseLine.V1_2)
            || (segment.release() != ReleaseLine.V0_6 && content.limit() % MEGABYTE == 0);
  }

  void read() {
    int at = segment.header().start();
    for (int end = frames.endOf(at); end >= 0; end = frames.endOf(at)) {
      entries.accept(new LogPosition(segment.id(), end), frames.mutation(segment, at, end));
      at = end;
    }
    if (!isEnd(at)) {
      judge(at);
    } else if (at > 0 && frames.hasLostOnlyItsLength(at)) {
      // The mark of the end can land on an old entry's length, and the bytes are then the same.
      segment.noteEnd(
          at,
          "where an entry has lost its length. That and any after it are left out, as Cassandra"
              + " leaves them out: they are from the file's last use, unless it is damaged");
    }
  }

  private boolean isEnd(int at) {
    if (!preallocated) {
      return frames.isZero(at, content.limit());
    }
    if (content.limit() - at < Integer.BYTES) {
      return content.limit() % MEGABYTE == 0 || frames.isZero(at, content.limit());
    }
    return content.getInt(at) == 0;
  }

  private void judge(int bad) {
    if (preallocated && frames.statedEnd(bad) > content.limit()) {
      throw segment.damaged(bad, "it is cut short");
    }
    int good = frames.nextGood(bad);
    if (good >= 0 ? !isFromLastUse(good) : frames.looksFinished(bad)) {
      throw segment.damaged(bad, "an entry fails its checksum");
    }
    segment.tearAt(bad);
  }

  /** Entries that fill the file to its end were there before a write that was torn among them. */
  private boolean isFromLastUse(int good) {
    int at = good;
    for (int end = frames.endOf(at); end >= 0; end = frames.endOf(at)) {
      at = end;
    }
    return preallocated
        && content.limit() % MEGABYTE == 0
        && content.limit() - at < content.limit() / 50;
  }
}
