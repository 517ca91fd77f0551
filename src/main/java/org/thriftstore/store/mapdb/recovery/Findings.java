package org.thriftstore.store.mapdb.recovery;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.thriftstore.store.mapdb.disk.Disk;

/**
 * What a repair reports, and the originals that it keeps in a {@code damaged} directory beside
 * them.
 */
final class Findings {
  private final Disk disk;
  private final boolean dryRun;
  private final Consumer<String> report;
  private int count;

  Findings(Disk disk, boolean dryRun, Consumer<String> report) {
    this.disk = disk;
    this.dryRun = dryRun;
    this.report = report;
  }

  boolean isDryRun() {
    return dryRun;
  }

  int count() {
    return count;
  }

  void add(String finding) {
    count++;
    report.accept(finding + ".");
  }

  void add(Path file, String symptom) throws IOException {
    add(file + ": " + symptom);
    keep(file);
  }

  /** Says more about the last finding. */
  void explain(String detail) {
    report.accept("  " + detail);
  }

  void keep(Path file) throws IOException {
    if (!dryRun && disk.exists(file)) {
      Path copy = placeFor(file);
      disk.link(file, copy);
      disk.syncDirectory(requireNonNull(copy.getParent()));
    }
  }

  /** A name in the {@code damaged} directory beside a file, which no earlier repair has used. */
  Path placeFor(Path file) throws IOException {
    Path directory = file.resolveSibling("damaged");
    disk.createDirectories(directory);
    Path place = directory.resolve(file.getFileName());
    for (int copy = 2; disk.exists(place); copy++) {
      place = directory.resolve(copy + "-" + file.getFileName());
    }
    return place;
  }
}
