package org.thriftstore.store.mapdb.recovery;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.file.ContentsTally;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.DataFileWriter;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.file.FileSalvage;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.Tree;

/**
 * Checks one table's files and indexes, and rewrites a damaged file without its unreadable parts.
 */
final class TableRepair {
  interface FileNumbers {
    long next() throws IOException;
  }

  private record Damage(
      FileLocation file,
      DamagedFileException cause,
      List<FileSalvage.Gap> gaps,
      @Nullable Long salvaged) {}

  private final StoreContext context;
  private final Findings findings;
  private final Table table;
  private final FileNumbers newNumbers;

  TableRepair(StoreContext context, Findings findings, Table table, FileNumbers newNumbers) {
    this.context = context;
    this.findings = findings;
    this.table = table;
    this.newNumbers = newNumbers;
  }

  /** Gives the trees to keep. An index that is left out is built anew at the next start. */
  List<Manifest.TreeFiles> run(List<Manifest.TreeFiles> trees) throws IOException {
    Manifest.TreeFiles rows = TableOpener.find(trees, null);
    if (rows == null) {
      return List.of();
    }
    List<Long> files = new ArrayList<>();
    List<Damage> damaged = new ArrayList<>();
    for (long number : rows.files()) {
      DamagedFileException cause = damageIn(number);
      Long kept = number;
      if (cause != null) {
        Damage damage = salvage(context.file(number), cause);
        damaged.add(damage);
        kept = damage.salvaged;
      }
      if (kept != null) {
        files.add(kept);
      }
    }
    for (Damage damage : damaged) {
      report(damage, files.stream().filter(number -> !number.equals(damage.salvaged)).toList());
    }
    List<Manifest.TreeFiles> kept = new ArrayList<>(List.of(rows.withFiles(files)));
    for (Index rule : table.indexes()) {
      Manifest.TreeFiles index = TableOpener.find(trees, rule.identity());
      if (index != null
          && !index.building()
          && isReadable(index)
          && damaged.isEmpty()
          && agrees(rule, index, files)) {
        kept.add(index);
      }
    }
    return kept;
  }

  private @Nullable DamagedFileException damageIn(long number) throws IOException {
    try (DataFile file = DataFile.open(context.file(number), context.cache())) {
      file.verify();
      return null;
    } catch (DamagedFileException damage) {
      return damage;
    }
  }

  private Damage salvage(FileLocation damaged, DamagedFileException cause) throws IOException {
    if (findings.isDryRun()) {
      return new Damage(damaged, cause, FileSalvage.gaps(damaged), null);
    }
    FileLocation location = context.file(newNumbers.next());
    long bytes = context.disk().exists(damaged.data()) ? context.disk().size(damaged.data()) : 0;
    ContentsTally tally =
        new ContentsTally(context.nowSeconds(), table.gcGraceSeconds(), /* purged= */ false);
    try (DataFileWriter out = new DataFileWriter(location, context.cache(), bytes, tally)) {
      List<FileSalvage.Gap> gaps = FileSalvage.copy(damaged, out);
      try (DataFile salvaged = out.finish()) {
        return new Damage(damaged, cause, gaps, salvaged == null ? null : location.number());
      }
    }
  }

  private void report(Damage damage, List<Long> otherFiles) throws IOException {
    findings.add(damage.cause.file() + ": " + damage.cause.symptom());
    for (Path path : damage.file.paths()) {
      findings.keep(path);
    }
    if (damage.gaps.isEmpty()) {
      findings.explain("Every block is readable, so nothing is lost.");
      return;
    }
    try (Tree others = open(otherFiles)) {
      new RowsInDoubt(context, findings, table).report(damage.file, damage.gaps, others);
    }
  }

  private boolean isReadable(Manifest.TreeFiles index) throws IOException {
    boolean readable = true;
    for (long number : index.files()) {
      DamagedFileException damage = damageIn(number);
      if (damage != null) {
        findings.add(
            damage.file(), damage.symptom() + "; its index can be rebuilt, so nothing is lost");
        readable = false;
      }
    }
    return readable;
  }

  private boolean agrees(Index rule, Manifest.TreeFiles index, List<Long> rowFiles)
      throws IOException {
    try (Tree rows = open(rowFiles);
        Tree entries = open(index.files())) {
      String disagreement =
          new IndexCheck(rows, StoredIndex.of(table, rule, entries, true), context.nowSeconds())
              .disagreement();
      if (disagreement != null) {
        findings.add(
            "The index %s disagrees with %s: %s; it can be rebuilt, so nothing is lost"
                .formatted(
                    requireNonNull(rule.column().index()).name(),
                    table.qualifiedName(),
                    disagreement));
      }
      return disagreement == null;
    }
  }

  private Tree open(List<Long> numbers) throws IOException {
    List<DataFile> files = new ArrayList<>();
    for (long number : numbers) {
      files.add(DataFile.open(context.file(number), context.cache()));
    }
    return new Tree(0, files);
  }
}
