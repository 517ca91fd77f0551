package org.thriftstore.store.mapdb.recovery;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.disk.DirectoryLock;
import org.thriftstore.store.mapdb.log.LogDirectory;
import org.thriftstore.store.mapdb.log.SegmentReader;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;

/**
 * Checks every file and index of a stopped store, and makes it servable again with what is
 * readable. It deletes nothing that may hold data: that is kept in a {@code damaged} directory.
 */
public final class Repair {
  private static final String LOST_WRITES =
      " are lost, and what they had deleted or overwritten, in any row, returns";

  private final StoreContext context;
  private final Survey survey;
  private final Manifest manifest;
  private final Findings findings;
  private long nextNumber;

  private Repair(StoreContext context, Survey survey, Findings findings) {
    this.context = context;
    this.survey = survey;
    this.findings = findings;
    manifest = survey.manifest();
    nextNumber = survey.nextNumber();
  }

  /**
   * Gives the number of damaged places, each of which is described to {@code report}.
   *
   * @param dryRun whether to check only, and change nothing
   */
  public static int run(MapDbOptions options, boolean dryRun, Consumer<String> report)
      throws IOException {
    ManifestFile file = new ManifestFile(options.disk(), options.dataDirectory());
    if (!file.exists()) {
      throw new OperatorException(options.dataDirectory() + " holds no Thriftstore data.");
    }
    Closeable lock =
        DirectoryLock.take(
            options.disk(), List.of(options.dataDirectory(), options.logDirectory()));
    try (lock) {
      ManifestFile.Reading reading = file.inspect();
      Manifest manifest = reading.manifest();
      StoreContext context =
          StoreContext.of(options.withPartitioner(Partitioners.forName(manifest.partitioner())));
      Findings findings = new Findings(options.disk(), dryRun, report);
      new Repair(context, Survey.of(options, manifest), findings).run(file, reading.state());
      return findings.count();
    }
  }

  private void run(ManifestFile file, ManifestFile.State state) throws IOException {
    refuseLogElsewhere();
    boolean outdated = state == ManifestFile.State.EDITS_LOST || survey.isManifestOutdated();
    if (outdated) {
      findings.add(
          file.path(),
          "it lacks some of the store's changes, and data and schema from those are lost");
      for (long number : survey.segments()) {
        findings.keep(survey.log().segment(number));
      }
    } else if (state != ManifestFile.State.INTACT) {
      findings.add(file.path(), state.symptom() + "; the other is whole, so nothing is lost");
    }
    checkLog();
    Map<UUID, List<Manifest.TreeFiles>> listed =
        manifest.trees().stream().collect(Collectors.groupingBy(Manifest.TreeFiles::table));
    List<Manifest.TreeFiles> kept = new ArrayList<>();
    int beforeTables = findings.count();
    for (Table table : manifest.catalog().storedTables()) {
      TableRepair repair =
          new TableRepair(context, findings, table, () -> newNumber(file, outdated));
      kept.addAll(repair.run(listed.getOrDefault(table.id(), List.of())));
    }
    if (findings.count() > 0) {
      setAside(outdated, kept);
      if (!findings.isDryRun()) {
        // An entry may rest on a write that was lost, and format 1 may have logged only some.
        kept.removeIf(
            tree -> tree.index() != null && (beforeTables > 0 || !manifest.vouchesForItsIndexes()));
        rebuild(file, kept);
      }
    }
  }

  /**
   * Saved before it is used. The files of a repair that is cut short are then garbage, and not a
   * sign of a newer manifest.
   */
  private long newNumber(ManifestFile file, boolean outdated) throws IOException {
    long number = nextNumber++;
    if (!outdated) {
      save(file, manifest.progress().generation(), manifest.trees());
    }
    return number;
  }

  private void save(ManifestFile file, long generation, List<Manifest.TreeFiles> trees)
      throws IOException {
    Manifest.Progress last = manifest.progress();
    file.write(
        new Manifest(
            manifest.storeId(),
            manifest.partitioner(),
            new Manifest.Progress(generation, last.log(), nextNumber, last.lastTimestamp()),
            manifest.catalog(),
            trees));
  }

  private void refuseLogElsewhere() {
    LogDirectory log = survey.log();
    String lastUsed = manifest.log().directory();
    long first = manifest.log().firstSegment();
    if (lastUsed != null
        && !context.disk().exists(log.segment(first))
        && context
            .disk()
            .exists(
                new LogDirectory(context.disk(), Path.of(lastUsed), manifest.storeId())
                    .segment(first))) {
      throw new OperatorException(
          "The commit log of %s is in %s. Use the --config or --data-dir of the last run, or copy the log to %s."
              .formatted(context.options().dataDirectory(), lastUsed, log.path()));
    }
  }

  private void checkLog() throws IOException {
    for (long missing : survey.missingSegments()) {
      findings.add(survey.log().segment(missing), "it is missing; the writes in it" + LOST_WRITES);
    }
    for (long number : survey.segments()) {
      int before = findings.count();
      new SegmentReader(survey.log(), number)
          .read(
              payload -> {},
              damage ->
                  findings.add(
                      damage.file()
                          + ": "
                          + damage.symptom()
                          + "; the writes in them"
                          + LOST_WRITES));
      if (findings.count() > before) {
        findings.keep(survey.log().segment(number));
      }
    }
  }

  /**
   * In a store that is not whole, nothing proves that a file which the manifest lacks is garbage.
   */
  private void setAside(boolean outdated, List<Manifest.TreeFiles> kept) throws IOException {
    List<Path> files = new ArrayList<>(survey.unlistedFiles());
    Set<Long> keptTrees = kept.stream().map(Manifest.TreeFiles::id).collect(Collectors.toSet());
    for (Manifest.TreeFiles tree : manifest.trees()) {
      if (tree.index() == null && !keptTrees.contains(tree.id())) {
        tree.files().forEach(number -> files.addAll(context.file(number).paths()));
      }
    }
    for (Path file : files) {
      findings.keep(file);
    }
    if (outdated && !files.isEmpty()) {
      findings.explain(
          files.size()
              + " files that the manifest does not name go to the directory named damaged.");
    }
  }

  private void rebuild(ManifestFile file, List<Manifest.TreeFiles> trees) throws IOException {
    context.disk().syncDirectory(context.options().dataDirectory());
    save(file, Math.max(manifest.progress().generation(), survey.markedGeneration()) + 1, trees);
    try (MapDbStore store =
        MapDbStore.start(context.options(), () -> {}, /* skipLostWrites= */ true)) {
      store.awaitIndexes();
    }
  }
}
