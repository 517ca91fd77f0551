package org.thriftstore.store.mapdb.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.thriftstore.store.mapdb.disk.Disk;

/** Where a data file and its summary are. */
public record FileLocation(Disk disk, Path directory, long number) {
  private static final Pattern NAME = Pattern.compile("(\\d{8,18})\\.(data|summary)");

  /** The number in the name of a data file or summary. */
  public static OptionalLong numberOf(Path file) {
    Matcher name = NAME.matcher(file.getFileName().toString());
    return name.matches() ? OptionalLong.of(Long.parseLong(name.group(1))) : OptionalLong.empty();
  }

  public Path data() {
    return directory.resolve(String.format(Locale.ROOT, "%08d.data", number));
  }

  public Path summary() {
    return directory.resolve(String.format(Locale.ROOT, "%08d.summary", number));
  }

  public List<Path> paths() {
    return List.of(data(), summary());
  }

  /** Deletes whichever of the two exist. Their space is free once the file is closed too. */
  public void delete() throws IOException {
    for (Path path : paths()) {
      disk.delete(path);
    }
  }

  public void linkInto(Path otherDirectory) throws IOException {
    for (Path path : paths()) {
      disk.link(path, otherDirectory.resolve(path.getFileName()));
    }
  }
}
