package org.thriftstore.store.mapdb.snapshot;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.merge.FileMerge;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.View;

/** Makes snapshots out of hard links. The caller keeps schema changes and other snapshots out. */
public final class SnapshotWriter {
  private static final int MAX_SUBJECT_LENGTH = 120;

  /** Puts files in the draft directory, and gives the manifest that names them. */
  private interface Filler {
    Manifest fill(Path draft) throws IOException;
  }

  private final MapDbOptions options;
  private final Disk disk;
  private final Inventory inventory;
  private final Snapshots snapshots;

  public SnapshotWriter(MapDbOptions options, Inventory inventory) {
    this.options = options;
    this.inventory = inventory;
    disk = options.disk();
    snapshots = new Snapshots(disk, options.dataDirectory());
  }

  public void checkFree(String name) {
    if (disk.exists(snapshots.directory(name))) {
      throw new OperatorException(
          "There is already a snapshot " + name + ". Clear it, or choose another name.");
    }
  }

  /** Every table as the last flush left it, which is one moment for them all. */
  public Snapshot ofFlushedData(String name) throws IOException {
    write(
        name,
        draft -> {
          // The inventory's lock keeps flushes and compactions from changing the files.
          synchronized (inventory) {
            List<Manifest.TreeFiles> trees = new ArrayList<>();
            inventory
                .tables()
                .forEach(stored -> trees.addAll(stored.describe(tree -> tree.peek().files())));
            for (Tree tree : inventory.trees()) {
              link(tree.peek().files(), draft);
            }
            return inventory.manifestOfCopy(inventory.catalog(), trees);
          }
        });
    return snapshots.describe(name);
  }

  /**
   * Some tables as they are now. Their memtables are written straight into the snapshot, so no
   * other table's flush is waited for. Their indexes are left for the snapshot's first start to
   * build.
   */
  public void ofTables(String reason, List<StoredTable> tables) throws IOException {
    write(
        freeName(reason, tables),
        draft -> {
          List<Manifest.TreeFiles> trees = new ArrayList<>();
          Map<String, Keyspace> keyspaces = new HashMap<>();
          for (StoredTable stored : tables) {
            Table table = stored.table();
            List<DataFile> files = copyRows(stored, draft);
            trees.addAll(new StoredTable(table, stored.rows(), List.of()).describe(tree -> files));
            Keyspace keyspace =
                requireNonNull(inventory.catalog().keyspaces().get(table.keyspace()));
            keyspaces.put(
                keyspace.name(),
                keyspaces.getOrDefault(keyspace.name(), keyspace.withTables(Map.of())).with(table));
          }
          return inventory.manifestOfCopy(new Catalog(keyspaces), trees);
        });
  }

  private List<DataFile> copyRows(StoredTable stored, Path draft) throws IOException {
    View view = stored.rows().acquire();
    try {
      link(view.files(), draft);
      List<DataFile> files = new ArrayList<>(view.files());
      long bytes = view.memtables().stream().mapToLong(Memtable::heapBytes).sum();
      DataFile unflushed =
          FileMerge.ofMemtables(
                  view.memtables(), stored.table().gcGraceSeconds(), options.nowSeconds())
              .writeTo(new FileLocation(disk, draft, inventory.newFile().number()), bytes);
      if (unflushed != null) {
        files.add(unflushed);
      }
      return files;
    } finally {
      view.release();
    }
  }

  private static void link(List<DataFile> files, Path draft) throws IOException {
    for (DataFile file : files) {
      file.location().linkInto(draft);
    }
  }

  private String freeName(String reason, List<StoredTable> tables) {
    Table first = tables.get(0).table();
    String subject =
        (tables.size() == 1 ? first.qualifiedName() : first.keyspace()).replaceAll("[^\\w.-]", "_");
    String time =
        DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC)
            .format(options.clock().instant());
    String base =
        time
            + "-"
            + reason
            + "-"
            + subject.substring(0, Math.min(subject.length(), MAX_SUBJECT_LENGTH));
    String name = base;
    for (int copy = 2; disk.exists(snapshots.directory(name)); copy++) {
      name = base + "-" + copy;
    }
    return name;
  }

  private void write(String name, Filler filler) throws IOException {
    Path draft = snapshots.draft();
    snapshots.deleteTree(draft);
    try {
      disk.createDirectories(draft);
      new ManifestFile(disk, draft).write(filler.fill(draft));
      disk.rename(draft, snapshots.directory(name));
      disk.syncDirectory(requireNonNull(draft.getParent()));
    } finally {
      snapshots.deleteTree(draft);
    }
  }
}
