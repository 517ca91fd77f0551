package org.thriftstore.store.mapdb.manifest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.thriftstore.store.mapdb.disk.Disk;

/**
 * An empty file whose name is a generation that the manifest has reached. It may lag, but is never
 * ahead. So it tells a manifest that was put back, or cut short, from the newest.
 */
public record GenerationMark(Disk disk, Path directory) {
  private static final String PREFIX = "thriftstore.generation-";
  private static final Pattern NAME = Pattern.compile(Pattern.quote(PREFIX) + "(\\d{1,18})");

  /** The greatest that is marked, or 0. */
  public long read() throws IOException {
    return marked().stream().mapToLong(Long::longValue).max().orElse(0);
  }

  /** Call this once the manifest of that generation is on the disk. */
  void advanceTo(long generation) throws IOException {
    if (disk.exists(path(generation - 1))) {
      disk.rename(path(generation - 1), path(generation));
      return;
    }
    clear();
    disk.create(path(generation)).close();
  }

  private void clear() throws IOException {
    for (long old : marked()) {
      disk.delete(path(old));
    }
  }

  private List<Long> marked() throws IOException {
    return disk.list(directory).stream()
        .map(file -> NAME.matcher(file.getFileName().toString()))
        .filter(Matcher::matches)
        .map(name -> Long.parseLong(name.group(1)))
        .toList();
  }

  private Path path(long generation) {
    return directory.resolve(PREFIX + generation);
  }
}
