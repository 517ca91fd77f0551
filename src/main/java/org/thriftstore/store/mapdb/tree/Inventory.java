package org.thriftstore.store.mapdb.tree;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;

/**
 * What the store consists of: the catalog, each table's trees and each tree's files. A change is
 * saved in the manifest before anyone can see it. Reads take no lock.
 */
public final class Inventory {
  private record State(Catalog catalog, Map<UUID, StoredTable> tables) {
    Set<Tree> trees() {
      Set<Tree> trees = new HashSet<>();
      tables.values().forEach(stored -> trees.addAll(stored.trees()));
      return trees;
    }
  }

  private final MapDbOptions options;
  private final ManifestFile manifestFile;
  private final UUID storeId;
  private final AtomicLong nextNumber;
  private volatile State state;
  private long firstSegment;
  private @Nullable String logDirectory;

  /** Whether a save failed so late that the disk may hold a manifest that was never published. */
  private volatile boolean inDoubt;

  /** Files that only such a manifest can name. */
  private final List<DataFile> abandoned = new ArrayList<>();

  public Inventory(MapDbOptions options, Manifest manifest, Map<UUID, StoredTable> tables) {
    this.options = options;
    manifestFile = new ManifestFile(options.disk(), options.dataDirectory());
    storeId = manifest.storeId();
    nextNumber = new AtomicLong(manifest.nextNumber());
    state = new State(manifest.catalog(), tables);
    firstSegment = manifest.firstSegment();
    logDirectory = manifest.logDirectory();
  }

  public Catalog catalog() {
    return state.catalog;
  }

  public Collection<StoredTable> tables() {
    return state.tables.values();
  }

  public @Nullable StoredTable find(Table table) {
    return state.tables.get(table.id());
  }

  public StoredTable table(Table table) {
    StoredTable stored = find(table);
    if (stored == null) {
      throw RequestException.invalid("unconfigured columnfamily " + table.name());
    }
    return stored;
  }

  public Set<Tree> trees() {
    return state.trees();
  }

  public Tree newTree() {
    return new Tree(nextNumber.getAndIncrement(), List.of());
  }

  public FileLocation newFile() {
    return new FileLocation(options.disk(), options.dataDirectory(), nextNumber.getAndIncrement());
  }

  /** While this holds, a write could be logged for a tree that a restart would not know. */
  public boolean isInDoubt() {
    return inDoubt;
  }

  /** Ends any doubt, by saving what is published. */
  public synchronized void settle() throws IOException {
    if (inDoubt) {
      save(state, Map.of(), firstSegment, logDirectory);
    }
  }

  /** Replaces the catalog and some tables. Tables that the catalog does not have are dropped. */
  public synchronized void change(Catalog catalog, Collection<StoredTable> changed)
      throws IOException {
    State next = stateWith(catalog, changed);
    save(next, Map.of(), firstSegment, logDirectory);
    publish(next);
  }

  /** Adds or takes away indexes that are being built, which a restart would not keep. */
  public synchronized void changeUnsaved(Collection<StoredTable> changed) {
    publish(stateWith(state.catalog, changed));
  }

  private State stateWith(Catalog catalog, Collection<StoredTable> changed) {
    Map<UUID, StoredTable> known = new HashMap<>(state.tables);
    changed.forEach(stored -> known.put(stored.table().id(), stored));
    Map<UUID, StoredTable> tables = new HashMap<>();
    catalog.storedTables().forEach(table -> tables.put(table.id(), known.get(table.id())));
    return new State(catalog, tables);
  }

  private void publish(State next) {
    Set<Tree> gone = state.trees();
    gone.removeAll(next.trees());
    state = next;
    gone.forEach(Tree::drop);
  }

  /** Commits a compaction. The new file is taken over even if this fails. */
  public synchronized void replaceFiles(Tree tree, Tree.Replacement replacement)
      throws IOException {
    commitFiles(Map.of(tree, replacement), firstSegment, logDirectory);
  }

  /**
   * Commits a flush. The new files are taken over even if this fails.
   *
   * @param logInUse whether the first segment exists, and writes go on in it
   */
  public synchronized void endFlush(
      Map<Tree, Tree.Replacement> flushed, long newFirstSegment, boolean logInUse)
      throws IOException {
    commitFiles(
        flushed,
        newFirstSegment,
        logInUse ? options.logDirectory().toAbsolutePath().toString() : null);
  }

  private void commitFiles(
      Map<Tree, Tree.Replacement> replacements,
      long newFirstSegment,
      @Nullable String newLogDirectory)
      throws IOException {
    List<DataFile> unused = new ArrayList<>();
    replacements.values().stream()
        .map(Tree.Replacement::added)
        .filter(Objects::nonNull)
        .forEach(unused::add);
    try {
      if (!unused.isEmpty()) {
        options.disk().syncDirectory(options.dataDirectory());
      }
      save(state, replacements, newFirstSegment, newLogDirectory);
      replacements.forEach(
          (tree, replacement) -> {
            if (!tree.isDropped()) {
              unused.remove(replacement.added());
              tree.replace(replacement);
            }
          });
    } finally {
      if (inDoubt) {
        abandoned.addAll(unused);
      } else {
        unused.forEach(DataFile::release);
      }
    }
  }

  private void save(
      State saved,
      Map<Tree, Tree.Replacement> replacements,
      long newFirstSegment,
      @Nullable String newLogDirectory)
      throws IOException {
    List<Manifest.TreeFiles> trees = new ArrayList<>();
    for (StoredTable stored : saved.tables.values()) {
      trees.addAll(
          stored.describe(
              tree -> {
                Tree.Replacement replacement = replacements.get(tree);
                List<DataFile> files = tree.peek().files();
                return replacement == null ? files : replacement.applyTo(files);
              }));
    }
    manifestFile.writeDraft(
        new Manifest(
            storeId,
            options.partitioner().className(),
            newLogDirectory,
            newFirstSegment,
            nextNumber.get(),
            saved.catalog,
            trees));
    boolean adopted = false;
    try {
      manifestFile.adoptDraft();
      adopted = true;
    } finally {
      inDoubt = !adopted;
    }
    firstSegment = newFirstSegment;
    logDirectory = newLogDirectory;
    abandoned.forEach(DataFile::release);
    abandoned.clear();
  }

  /** The manifest of a new store that holds copies of some trees, and needs no log. */
  public synchronized Manifest manifestOfCopy(Catalog catalog, List<Manifest.TreeFiles> trees) {
    // Past the segment being flushed and the one being written, so that sequences go on rising.
    return new Manifest(
        UUID.randomUUID(),
        options.partitioner().className(),
        null,
        firstSegment + 2,
        nextNumber.get(),
        catalog,
        trees);
  }
}
