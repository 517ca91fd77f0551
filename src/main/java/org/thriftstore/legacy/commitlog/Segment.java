package org.thriftstore.legacy.commitlog;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.thriftstore.legacy.stream.LogPosition;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;

/** One file of the log, mapped for reading, and where it turned out to be torn. */
final class Segment {
  private static final int JAVA_SERIALIZATION = 0xACED0005;

  /** Takes each mutation that passed its checksum. */
  interface Entries {
    void accept(LogPosition position, Bytes mutation);
  }

  private final Path file;
  private final ReleaseLine release;
  private final long id;
  private final ByteBuffer content;
  private final EarlyHeader header;
  private final List<String> notes = new ArrayList<>();
  private int tornAt = -1;

  private Segment(Path file, ReleaseLine named, long id, ByteBuffer content) {
    this.file = file;
    this.id = id;
    this.content = content;
    // Only 0.6 starts with a long length, whose high half is zero, and then has anything but zeros.
    boolean earliest =
        named == ReleaseLine.V0_7
            && content.limit() >= 12
            && content.getInt(0) == 0
            && content.getInt(Long.BYTES) == JAVA_SERIALIZATION;
    release = earliest ? ReleaseLine.V0_6 : named;
    header = EarlyHeader.of(file, release, content);
  }

  static Segment open(Path file, ReleaseLine named, long id) {
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.size() > Integer.MAX_VALUE) {
        throw new UnreadableFileException(file, "it is over 2 GB, which no commit log can be");
      }
      return new Segment(
          file, named, id, channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
    } catch (IOException e) {
      throw new UnreadableFileException(file, e);
    }
  }

  Path file() {
    return file;
  }

  /** 0.7 stands for all up to 1.1, whose mutations are alike. */
  ReleaseLine release() {
    return release;
  }

  long id() {
    return id;
  }

  ByteBuffer content() {
    return content;
  }

  EarlyHeader header() {
    return header;
  }

  /** A copy of a part of the file or of an unpacked section. */
  Bytes copy(ByteBuffer from, int offset, int length) {
    requireAffordable(length, offset);
    return Bytes.copyOf(from.slice(offset, length));
  }

  void requireAffordable(long length, int offset) {
    if (length < 0 || length > Runtime.getRuntime().maxMemory() / 6) {
      throw new UnreadableFileException(
          file,
          "a part of %d bytes at byte %d is damaged, or needs a heap of six times that (-Xmx)"
              .formatted(length, offset));
    }
  }

  void tearAt(int offset) {
    tornAt = offset;
    noteEnd(offset, "in a write that was never finished, which is left out");
  }

  /** Says why the reading ends where more was written. */
  void noteEnd(int offset, String reason) {
    notes.add(file + " ends at byte " + offset + " " + reason);
  }

  boolean isTorn() {
    return tornAt >= 0;
  }

  List<String> notes() {
    return notes;
  }

  UnreadableFileException tearAsDamage() {
    return damaged(tornAt, "it breaks off, though a later segment has more writes");
  }

  UnreadableFileException damaged(int offset, String found) {
    return new UnreadableFileException(file, "it is damaged at byte " + offset + ": " + found);
  }
}
