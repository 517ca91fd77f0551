package org.thriftstore.store.mapdb.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowSource;

/**
 * The memtables and files of a tree at one moment. It keeps the files on disk until it is released.
 */
public final class View {
  private final Memtable active;
  private final @Nullable Memtable frozen;
  private final List<DataFile> files;
  private final List<RowSource> sources = new ArrayList<>();
  private final AtomicInteger references = new AtomicInteger(1);

  View(Memtable active, @Nullable Memtable frozen, List<DataFile> files) {
    this.active = active;
    this.frozen = frozen;
    this.files = List.copyOf(files);
    sources.addAll(memtables());
    sources.addAll(files);
    files.forEach(DataFile::retain);
  }

  public Memtable active() {
    return active;
  }

  /** The memtable that is being flushed. */
  public @Nullable Memtable frozen() {
    return frozen;
  }

  public List<Memtable> memtables() {
    return frozen == null ? List.of(active) : List.of(active, frozen);
  }

  public List<DataFile> files() {
    return files;
  }

  public List<RowSource> sources() {
    return sources;
  }

  public boolean isEmpty() {
    return files.isEmpty() && frozen == null && active.isEmpty();
  }

  public List<RowPart> parts(Bytes rowKey) {
    List<RowPart> parts = new ArrayList<>(sources.size());
    for (RowSource source : sources) {
      RowPart part = source.part(rowKey);
      if (part != null) {
        parts.add(part);
      }
    }
    return parts;
  }

  /** Takes a reference, unless the last one has been released. */
  boolean tryRetain() {
    return files.isEmpty() || references.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  public void release() {
    if (!files.isEmpty() && references.decrementAndGet() == 0) {
      files.forEach(DataFile::release);
    }
  }
}
