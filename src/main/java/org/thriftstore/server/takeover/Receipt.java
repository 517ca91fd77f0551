package org.thriftstore.server.takeover;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import com.google.gson.Gson;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.thriftstore.legacy.node.FolderWalk;
import org.thriftstore.model.OperatorException;

/**
 * The list of the data files and commit log segments that were taken over, which tells later starts
 * whether Cassandra has written since. It is JSON, in the folder of the data that came of them.
 *
 * @param files by the end of each path, so that the directories may be moved
 */
record Receipt(Map<String, List<Mark>> files) {
  static final String NAME = "taken-over.json";
  private static final int END_BYTES = 64 << 10;

  /**
   * What tells a file from a changed one.
   *
   * @param modifiedMillis only spares the reading: copying a file changes it too
   * @param checksum of all of a log segment, which is written in place, or of an SSTable's two ends
   */
  record Mark(long sizeBytes, long modifiedMillis, long checksum) {}

  static Receipt of(List<Path> files) throws IOException {
    Map<String, List<Mark>> marks = new TreeMap<>();
    for (Path file : files) {
      long modified = Files.getLastModifiedTime(file).toMillis();
      marks
          .computeIfAbsent(keyOf(file), key -> new ArrayList<>())
          .add(new Mark(Files.size(file), modified, checksumOf(file)));
    }
    return new Receipt(marks);
  }

  /** Empty if the folder was not made by a server's first start. */
  static Optional<Receipt> in(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    try {
      Receipt receipt = new Gson().fromJson(Files.readString(file), Receipt.class);
      return Optional.of(new Receipt(Map.copyOf(requireNonNull(receipt).files())));
    } catch (RuntimeException | CharacterCodingException e) {
      throw new OperatorException(
          file
              + " is damaged, so it cannot be told whether Cassandra has changed its files. To serve the data as it is, add --data-dir "
              + folder,
          e);
    }
  }

  /** Durably, as the manifest that follows makes the folder count. */
  void writeTo(Path folder) throws IOException {
    Files.writeString(
        folder.resolve(NAME),
        new Gson().toJson(this),
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.SYNC);
  }

  /** The first of these files that is new or has changed. That others are gone is no change. */
  Optional<Path> firstChanged(List<Path> present) throws IOException {
    for (Path file : present) {
      try {
        if (!isUnchanged(file)) {
          return Optional.of(file);
        }
      } catch (NoSuchFileException e) {
        // It is being deleted.
      }
    }
    return Optional.empty();
  }

  private boolean isUnchanged(Path file) throws IOException {
    for (Mark mark : files.getOrDefault(keyOf(file), List.of())) {
      if (mark.sizeBytes() == Files.size(file)
          && (mark.modifiedMillis() == Files.getLastModifiedTime(file).toMillis()
              || mark.checksum() == checksumOf(file))) {
        return true;
      }
    }
    return false;
  }

  private static String keyOf(Path file) {
    return file.subpath(
            file.getNameCount() - (FolderWalk.isSegment(file) ? 1 : 2), file.getNameCount())
        .toString();
  }

  private static long checksumOf(Path file) throws IOException {
    ByteSource content = MoreFiles.asByteSource(file);
    if (!FolderWalk.isSegment(file)) {
      long lastPart = Math.max(0, Files.size(file) - END_BYTES);
      content = ByteSource.concat(content.slice(0, END_BYTES), content.slice(lastPart, END_BYTES));
    }
    return content.hash(Hashing.crc32c()).padToLong();
  }
}
