package org.thriftstore.store.mapdb.tree;

import static com.google.common.base.Preconditions.checkState;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.manifest.ManifestLog;

/**
 * What the store consists of: the catalog, each table's trees and each tree's files. It changes
 * only by {@link #commit}, on the disk first. Reads take no lock.
 */
public final class Inventory implements Closeable {
  /** The files of every table and ready index at one moment, and a lease on each tree's. */
  public record Capture(Catalog catalog, List<Manifest.TreeFiles> trees, List<Lease> leases)
      implements AutoCloseable {
    @Override
    public void close() {
      leases.forEach(Lease::close);
    }
  }

  private final StoreContext context;
  private final ManifestLog manifest;
  private final RowLocks locks = new RowLocks();
  private final Map<UUID, StoredTable> tables = new ConcurrentHashMap<>();
  private final AtomicLong nextNumber;
  private volatile Catalog catalog;
  private boolean closed;

  /** Files that only a commit in doubt can name. */
  private final List<DataFile> abandoned = new ArrayList<>();

  /** Takes the tables over. The first commit saves them, whatever trees {@code read} lists. */
  public Inventory(StoreContext context, Manifest read, List<StoredTable> opened, long nextNumber) {
    this.context = context;
    this.nextNumber = new AtomicLong(nextNumber);
    catalog = read.catalog();
    opened.forEach(stored -> tables.put(stored.table().id(), stored));
    manifest =
        new ManifestLog(
            new ManifestFile(context.disk(), context.options().dataDirectory()),
            new Manifest(
                read.storeId(), read.partitioner(), read.progress(), catalog, describe(opened)));
  }

  public Catalog catalog() {
    return catalog;
  }

  public Collection<StoredTable> tables() {
    return tables.values();
  }

  public @Nullable StoredTable find(Table table) {
    return tables.get(table.id());
  }

  public StoredTable table(Table table) {
    StoredTable stored = find(table);
    if (stored == null) {
      throw RequestException.invalid("unconfigured columnfamily " + table.name());
    }
    return stored;
  }

  public List<Tree> trees() {
    return tables().stream().flatMap(stored -> stored.trees().stream()).toList();
  }

  /** While a writer holds one of these, no table gains or loses a tree. */
  public RowLocks locks() {
    return locks;
  }

  /** A number for a tree or a file. Once a commit has followed, it is never given again. */
  public long newNumber() {
    return nextNumber.getAndIncrement();
  }

  public Set<Long> fileNumbers() {
    return trees().stream()
        .flatMap(tree -> tree.fileNumbers().stream())
        .collect(Collectors.toSet());
  }

  /** The oldest log segment that is needed. */
  public long firstSegment() {
    return manifest.progress().log().firstSegment();
  }

  /** While this holds, a write could be logged for a tree that a restart would not know. */
  public boolean isInDoubt() {
    return manifest.isInDoubt();
  }

  /** Saves an edit and then shows it. Its new files are taken over even if this fails. */
  public synchronized void commit(Edit edit) throws IOException {
    List<Tree> gone = treesDroppedBy(edit);
    try {
      checkOpen();
      save(edit, gone);
    } catch (IOException | RequestException e) {
      if (isInDoubt()) {
        abandoned.addAll(edit.addedFiles());
      } else {
        edit.discard();
      }
      throw e;
    } catch (RuntimeException | Error e) {
      context.stop().trip(e);
      throw e;
    }
    try {
      publish(edit, gone);
    } catch (RuntimeException | Error e) {
      context.stop().trip(e);
      throw e;
    }
  }

  private void checkOpen() {
    context.stop().check();
    if (closed) {
      throw new RequestException(Kind.UNAVAILABLE, "The server is shutting down");
    }
  }

  private List<Tree> treesDroppedBy(Edit edit) {
    List<Tree> gone = new ArrayList<>();
    edit.droppedTables().forEach(stored -> gone.addAll(stored.trees()));
    for (StoredTable stored : edit.tables()) {
      StoredTable old = find(stored.table());
      if (old != null) {
        old.trees().stream().filter(tree -> !stored.trees().contains(tree)).forEach(gone::add);
      }
    }
    return gone;
  }

  private void save(Edit edit, List<Tree> gone) throws IOException {
    List<Manifest.TreeFiles> changed = new ArrayList<>(describe(edit.tables()));
    edit.files()
        .forEach(
            (tree, replacement) -> {
              Manifest.TreeFiles listed = manifest.tree(tree.id());
              checkState(
                  (listed == null) == tree.isDropped(), "Tree %s is listed wrongly", tree.id());
              if (listed != null) {
                changed.add(listed.withFiles(replacement.applyTo(listed.files())));
              }
            });
    if (!edit.addedFiles().isEmpty()) {
      context.disk().syncDirectory(context.options().dataDirectory());
    }
    Manifest.Progress last = manifest.progress();
    Manifest.LogStart log = Objects.requireNonNullElse(edit.log(), last.log());
    checkState(log.firstSegment() >= last.log().firstSegment(), "The log's start went back");
    manifest.commit(
        new Manifest.Progress(
            last.generation() + 1, log, nextNumber.get(), context.timestamps().last()),
        Objects.requireNonNullElse(edit.catalog(), catalog),
        changed,
        gone.stream().map(Tree::id).toList());
  }

  private void publish(Edit edit, List<Tree> gone) {
    if (edit.catalog() != null || !edit.tables().isEmpty()) {
      RowLocks.Held all = locks.lockAll();
      try {
        // Whoever finds a table in the catalog finds its trees too.
        edit.tables().forEach(stored -> tables.put(stored.table().id(), stored));
        catalog = Objects.requireNonNullElse(edit.catalog(), catalog);
        edit.droppedTables().forEach(stored -> tables.remove(stored.table().id()));
      } finally {
        all.release();
      }
    }
    gone.forEach(Tree::drop);
    edit.files()
        .forEach(
            (tree, replacement) -> {
              if (!tree.isDropped()) {
                tree.replace(replacement);
              } else if (replacement.added() != null) {
                SharedFile.discard(replacement.added());
              }
            });
    abandoned.forEach(SharedFile::discard);
    abandoned.clear();
  }

  private static List<Manifest.TreeFiles> describe(Collection<StoredTable> stored) {
    return stored.stream().flatMap(table -> table.describe().stream()).toList();
  }

  /** All tables are flushed together, so their files show one moment. */
  public synchronized Capture capture() {
    checkOpen();
    List<StoredTable> ready = tables().stream().map(StoredTable::withReadyIndexesOnly).toList();
    List<Lease> leases =
        ready.stream().flatMap(stored -> stored.trees().stream()).map(Tree::lease).toList();
    leases.forEach(Lease::letMemtablesGo);
    return new Capture(catalog, describe(ready), leases);
  }

  /** Ends the reads under way, and closes each file once they have let go of it. */
  @Override
  public synchronized void close() throws IOException {
    closed = true;
    trees().forEach(Tree::close);
    abandoned.forEach(DataFile::close);
    manifest.close();
  }
}
