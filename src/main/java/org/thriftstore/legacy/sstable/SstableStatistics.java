package org.thriftstore.legacy.sstable;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.stream.LogPosition;
import org.thriftstore.model.Bytes;

/**
 * What we use of Statistics.db, which has no checksum. Lists have an int count.
 *
 * <pre>
 * start       two histograms, each a list of pairs of longs; the log position that it was flushed at
 * g to jb     start, [ib least timestamp], [h greatest timestamp], [ja int, double], [hb double],
 *             [hc partitioner], [he list of ancestors], and more
 * ka on       a list of int kind and int offset, which lead to:
 *   0         partitioner, and more
 *   1         [before ma, list of ancestors], and more
 *   2         start, least and greatest timestamp, int ([ma] four), double, int, a list of 16-byte
 *             bins, int, long, two lists of names, byte, [ma two longs], [lb, mb the log position
 *             that it starts at], [mc list of intervals of the log], [me byte, host id if that is 1]
 *   3         [ma] the {@link RowFormat}
 * </pre>
 *
 * @param partitioner its class, if the file says
 * @param maxTimestamp {@code Long.MAX_VALUE} if the file does not say
 * @param ancestors the generations that it was compacted from
 * @param flushed the parts of the log that it holds
 * @param hostId the node whose log that is, if the file says
 * @param rowFormat empty before 3.0
 */
public record SstableStatistics(
    @Nullable String partitioner,
    long maxTimestamp,
    Set<Integer> ancestors,
    List<Interval> flushed,
    @Nullable UUID hostId,
    Bytes rowFormat) {

  private static final int VALIDATION = 0;
  private static final int COMPACTION = 1;
  private static final int STATS = 2;
  private static final int HEADER = 3;

  /** The mutations after one position, up to and including another. */
  public record Interval(LogPosition after, LogPosition upTo) {}

  static SstableStatistics of(SstableName name) {
    SstableVersion version = name.version();
    if (!version.isAtLeast("g")) {
      return new SstableStatistics(null, Long.MAX_VALUE, Set.of(), List.of(), null, Bytes.EMPTY);
    }
    Path file = name.file(SstableName.STATISTICS);
    Bytes content = OpenFile.readAll(file);
    return version.isAtLeast("ka")
        ? readParts(file, content, version)
        : readFlat(new BoundedInput(file, content, 0), version);
  }

  private static SstableStatistics readFlat(BoundedInput in, SstableVersion version) {
    Interval flushed = new Interval(LogPosition.NONE, readStart(in));
    in.skip(version.isAtLeast("ib") ? Long.BYTES : 0);
    long maxTimestamp = version.isAtLeast("h") ? in.readLong() : Long.MAX_VALUE;
    in.skip(version.isAtLeast("ja") ? Integer.BYTES + Double.BYTES : 0);
    in.skip(version.isAtLeast("hb") ? Double.BYTES : 0);
    return new SstableStatistics(
        version.isAtLeast("hc") ? in.readText() : null,
        // Before hd it leaves out the deletions of rows.
        version.isAtLeast("hd") ? maxTimestamp : Long.MAX_VALUE,
        version.isAtLeast("he") ? readAncestors(in) : Set.of(),
        List.of(flushed),
        null,
        Bytes.EMPTY);
  }

  private static SstableStatistics readParts(Path file, Bytes content, SstableVersion version) {
    boolean rows = version.isAtLeast("ma");
    BoundedInput in = part(file, content, STATS);
    LogPosition upTo = readStart(in);
    in.skip(Long.BYTES);
    long maxTimestamp = in.readLong();
    in.skip((rows ? 4L : 1L) * Integer.BYTES + Double.BYTES + Integer.BYTES);
    skipPairs(in);
    in.skip(Integer.BYTES + Long.BYTES);
    for (int list = 0; list < 2; list++) {
      for (int left = in.count(in.readInt()); left > 0; left--) {
        in.skip(in.readUnsignedShort());
      }
    }
    in.skip(1 + (rows ? 2L * Long.BYTES : 0));
    LogPosition after = version.isAtLeast(rows ? "mb" : "lb") ? readPosition(in) : LogPosition.NONE;
    List<Interval> flushed = new ArrayList<>();
    if (version.isAtLeast("mc")) {
      for (int left = in.count(in.readInt()); left > 0; left--) {
        flushed.add(new Interval(readPosition(in), readPosition(in)));
      }
    } else {
      flushed.add(new Interval(after, upTo));
    }
    UUID hostId =
        version.isAtLeast("me") && in.readUnsignedByte() != 0
            ? new UUID(in.readLong(), in.readLong())
            : null;
    BoundedInput header = rows ? part(file, content, HEADER) : null;
    return new SstableStatistics(
        part(file, content, VALIDATION).readText(),
        maxTimestamp,
        rows ? Set.of() : readAncestors(part(file, content, COMPACTION)),
        flushed,
        hostId,
        header == null ? Bytes.EMPTY : header.readBytes(header.remaining()));
  }

  private static BoundedInput part(Path file, Bytes content, int kind) {
    BoundedInput in = new BoundedInput(file, content, 0);
    for (int left = in.count(in.readInt()); left > 0; left--) {
      int listed = in.readInt();
      int offset = in.readInt();
      if (listed == kind) {
        in.skip(offset - in.position());
        return in;
      }
    }
    throw in.damaged("its part " + kind + " is not listed");
  }

  private static LogPosition readStart(BoundedInput in) {
    skipPairs(in);
    skipPairs(in);
    return readPosition(in);
  }

  private static void skipPairs(BoundedInput in) {
    in.skip(2L * Long.BYTES * in.readInt());
  }

  private static LogPosition readPosition(BoundedInput in) {
    return new LogPosition(in.readLong(), in.readInt());
  }

  private static Set<Integer> readAncestors(BoundedInput in) {
    Set<Integer> ancestors = new HashSet<>();
    for (int left = in.count(in.readInt()); left > 0; left--) {
      ancestors.add(in.readInt());
    }
    return ancestors;
  }
}
