package org.thriftstore.legacy.sstable;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/**
 * The logs in which 3.x lists the SSTables that a flush or compaction adds and removes. They are
 * named {@code version_txn_kind_id.log}, and each of a table's folders may have a copy.
 *
 * <pre>
 * line  add|remove|commit|abort:[path without component,time,number of files][checksum]
 * </pre>
 *
 * The checksum is the CRC-32 of the path, the kind, the time's low and high ints, and the number.
 */
final class TransactionLogs {
  private static final Pattern NAME = Pattern.compile("[a-z]{2}_txn_.*\\.log");
  private static final Pattern LINE =
      Pattern.compile(
          "(?i)(add|remove|commit|abort):\\[(.*),(\\d{1,18}),(\\d{1,9})]\\[(\\d{1,18})]");

  private final Set<String> added = new HashSet<>();
  private final Set<String> removed = new HashSet<>();
  private final Path file;
  private boolean committed;

  private TransactionLogs(Path file) {
    this.file = file;
  }

  /** The stems of those that a committed transaction removed, or that any other added. */
  static Set<String> disowned(List<SstableName> names) {
    Map<Path, TransactionLogs> logs = new HashMap<>();
    for (Path directory : names.stream().map(SstableName::directory).distinct().toList()) {
      for (Path file : OpenFile.list(directory)) {
        if (NAME.matcher(file.getFileName().toString()).matches()) {
          logs.computeIfAbsent(file.getFileName(), name -> new TransactionLogs(file)).read(file);
        }
      }
    }
    Set<String> present =
        names.stream()
            .filter(it -> it.has(SstableName.DATA))
            .map(SstableName::stem)
            .collect(Collectors.toSet());
    Set<String> disowned = new HashSet<>();
    for (TransactionLogs log : logs.values()) {
      if (!log.committed && !present.containsAll(log.removed)) {
        throw new UnreadableFileException(
            log.file, "it has no commit, yet SSTables that it would remove are gone");
      }
      disowned.addAll(log.committed ? log.removed : log.added);
    }
    return disowned;
  }

  private void read(Path copy) {
    List<String> lines = OpenFile.readAll(copy).toUtf8().lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher line = LINE.matcher(lines.get(i));
      if (line.matches() && checksum(line) == Long.parseLong(line.group(5))) {
        String stem = line.group(2).replaceFirst(".*[/\\\\]", "").replaceFirst("-$", "");
        switch (line.group(1).toLowerCase(Locale.ROOT)) {
          case "add" -> added.add(stem);
          case "remove" -> removed.add(stem);
          case "commit" -> committed = true;
          default -> {}
        }
      } else if (i < lines.size() - 1 || line.matches()) {
        // Only the last line can have been cut short.
        throw new UnreadableFileException(copy, "its line " + (i + 1) + " is damaged");
      }
    }
  }

  private static long checksum(Matcher line) {
    long time = Long.parseLong(line.group(3));
    BytesBuilder summed = new BytesBuilder().add(Bytes.utf8(line.group(2) + line.group(1)));
    summed
        .addInt((int) time)
        .addInt((int) (time >>> Integer.SIZE))
        .addInt(Integer.parseInt(line.group(4)));
    CRC32 crc = new CRC32();
    crc.update(summed.array(), 0, summed.length());
    return crc.getValue();
  }
}
