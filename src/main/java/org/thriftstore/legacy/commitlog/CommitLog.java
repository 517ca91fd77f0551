package org.thriftstore.legacy.commitlog;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Longs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.LogPosition;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.UnreadableFileException;

/**
 * A node's commit log. Its segments are named {@code CommitLog-id.log} or, from 1.2, {@code
 * CommitLog-version-id.log}, where versions 2 to 6 are those of 1.2, 2.0, 2.1, 2.2 and 3.x.
 *
 * <p>A kill can tear only the last thing written. So a bad entry that anything good follows, in its
 * own segment or a later one, is damage.
 */
public final class CommitLog {
  private static final Pattern NAME =
      Pattern.compile("CommitLog-(?:(\\d{1,3})-)?(-?\\d{1,19})\\.log");
  private static final ImmutableList<ReleaseLine> VERSIONS =
      ImmutableList.of(
          ReleaseLine.V1_2, ReleaseLine.V2_0, ReleaseLine.V2_1, ReleaseLine.V2_2, ReleaseLine.V3);

  private record SegmentName(Path file, ReleaseLine release, long id) {}

  private final List<SegmentName> segments;

  private final Set<Path> withoutTail;

  private CommitLog(List<SegmentName> segments, Set<Path> withoutTail) {
    this.segments = segments;
    this.withoutTail = withoutTail;
  }

  /** Those of one node's files that are segments. */
  public static CommitLog of(List<Path> files) {
    List<SegmentName> segments = new ArrayList<>();
    for (Path file : files) {
      Matcher name = NAME.matcher(file.getFileName().toString());
      if (!name.matches()) {
        continue;
      }
      int version = name.group(1) == null ? 1 : Integer.parseInt(name.group(1));
      Long id = Longs.tryParse(name.group(2));
      if (id == null || version < 1 || version > VERSIONS.size() + 1) {
        throw new UnreadableFileException(
            file, "it is not named as a commit log of Cassandra 0.6 to 3.11 is");
      }
      segments.add(
          new SegmentName(file, version == 1 ? ReleaseLine.V0_7 : VERSIONS.get(version - 2), id));
    }
    segments.sort(Comparator.comparingLong(SegmentName::id));
    return new CommitLog(segments, Set.of());
  }

  /** The same, but these segments are read as far as they can be, and are not refused. */
  public CommitLog withoutTailsOf(Set<Path> files) {
    return new CommitLog(segments, files);
  }

  /** The id of the newest segment, or the least long if there is none. */
  public long lastId() {
    return segments.isEmpty() ? Long.MIN_VALUE : segments.get(segments.size() - 1).id();
  }

  /** The segments, oldest first. */
  public List<Path> files() {
    return segments.stream().map(SegmentName::file).toList();
  }

  /**
   * Reads every mutation, but for those that the headers of 0.6 and 0.7 mark as flushed.
   *
   * @param tables null for a table to pass over
   * @param wanted whether a table's changes at a position are still needed. Others may be of a
   *     schema that it has since lost, and are not decoded.
   * @return a sentence for each segment that has more than was read
   * @throws UnreadableFileException if a segment is damaged or encrypted
   */
  public List<String> replay(
      Function<TableRef, @Nullable OldTable> tables,
      BiPredicate<OldTable, LogPosition> wanted,
      Consumer<LoggedUpdate> updates) {
    List<String> notes = new ArrayList<>();
    List<Segment> torn = new ArrayList<>();
    for (SegmentName name : segments) {
      try {
        Segment segment = Segment.open(name.file, name.release, name.id);
        read(
            segment,
            (position, mutation) -> {
              if (!torn.isEmpty()) {
                throw torn.get(0).tearAsDamage();
              }
              new MutationDecoder(
                      name.file,
                      segment.release(),
                      ref -> {
                        OldTable table =
                            segment.header().isFlushed(ref, position.offset())
                                ? null
                                : tables.apply(ref);
                        return table != null && wanted.test(table, position) ? table : null;
                      },
                      (table, update) -> updates.accept(new LoggedUpdate(table, position, update)))
                  .decode(mutation, position.offset() - mutation.length());
            });
        notes.addAll(segment.notes());
        if (segment.isTorn() && !withoutTail.contains(name.file)) {
          torn.add(segment);
        }
      } catch (UnreadableFileException e) {
        if (!e.file().equals(name.file) || !withoutTail.contains(name.file)) {
          throw e;
        }
        notes.add(e.getMessage() + ". The rest of it is left out by --exclude");
      }
    }
    return notes;
  }

  private static void read(Segment segment, Segment.Entries entries) {
    if (segment.release().isAtLeast(ReleaseLine.V2_1)) {
      new MarkedSegment(segment, entries).read();
    } else {
      new FlatSegment(segment, entries).read();
    }
  }
}
