package org.thriftstore.store.mapdb.snapshot;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.merge.FlushedFiles;
import org.thriftstore.store.mapdb.tree.Edit;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.Lease;
import org.thriftstore.store.mapdb.tree.StoredTable;

/** Makes snapshots out of hard links. The caller keeps schema changes and other snapshots out. */
public final class SnapshotWriter {
  private static final int MAX_SUBJECT_LENGTH = 120;

  /** Puts files in the draft directory, and gives the manifest that names them. */
  private interface Filler {
    Manifest fill(Path draft) throws IOException;
  }

  private final StoreContext context;
  private final Disk disk;
  private final Inventory inventory;
  private final LongSupplier currentSegment;
  private final Snapshots snapshots;

  public SnapshotWriter(StoreContext context, Inventory inventory, LongSupplier currentSegment) {
    this.context = context;
    this.inventory = inventory;
    this.currentSegment = currentSegment;
    disk = context.disk();
    snapshots = new Snapshots(disk, context.options().dataDirectory());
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
          try (Inventory.Capture capture = inventory.capture()) {
            for (Lease lease : capture.leases()) {
              link(lease.files(), draft);
            }
            return manifestOf(capture.catalog(), capture.trees());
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
            trees.add(
                Manifest.TreeFiles.ofRows(stored.rows().id(), table.id(), copyRows(stored, draft)));
            Keyspace keyspace =
                requireNonNull(inventory.catalog().keyspaces().get(table.keyspace()));
            keyspaces.put(
                keyspace.name(),
                keyspaces.getOrDefault(keyspace.name(), keyspace.withTables(Map.of())).with(table));
          }
          // So that no later file of the store gets the name of one that was written here.
          inventory.commit(Edit.NOTHING);
          return manifestOf(
              inventory.catalog().withKeyspaces(keyspaces).withConfigured(Map.of()), trees);
        });
  }

  private List<Long> copyRows(StoredTable stored, Path draft) throws IOException {
    try (Lease lease = stored.rows().lease()) {
      link(lease.files(), draft);
      List<Long> numbers = new ArrayList<>();
      lease.files().forEach(file -> numbers.add(file.location().number()));
      FileLocation location = new FileLocation(disk, draft, inventory.newNumber());
      DataFile unflushed =
          FlushedFiles.write(context, stored, stored.rows(), lease.memtables(), location);
      if (unflushed != null) {
        unflushed.close();
        numbers.add(location.number());
      }
      return numbers;
    }
  }

  private Manifest manifestOf(Catalog catalog, List<Manifest.TreeFiles> trees) {
    // Its log goes on from a later segment, so that its sequences go on rising.
    return Manifest.ofNewStore(
        context.options().partitioner(),
        currentSegment.getAsLong() + 1,
        inventory.newNumber(),
        context.timestamps().last(),
        catalog,
        trees);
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
    String time = Snapshots.TIME.format(context.options().clock().instant());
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
