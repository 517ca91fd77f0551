package org.thriftstore.store.mapdb.tree;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowSource;

/**
 * The only way to a tree's memtables and files, for one thread. The files stay open until it is
 * closed. Nothing that was read under it may be used later, but for keys and decoded cells: an
 * entry loads a large value only when it is asked for it.
 *
 * <p>A holder that may have to wait first calls {@link #keepOnly} or {@link #letMemtablesGo}, so
 * that a flush frees their memory.
 */
public final class Lease implements AutoCloseable {
  private @Nullable Version version;
  private @Nullable FileSet files;

  /** Takes over one hold on the version's files. */
  Lease(Version version) {
    this.version = version;
    files = version.files();
  }

  public List<DataFile> files() {
    return heldFiles().files();
  }

  public List<Memtable> memtables() {
    return version().memtables();
  }

  /** The memtable that is being flushed. */
  public @Nullable Memtable frozen() {
    return version().frozen();
  }

  public List<RowSource> sources() {
    List<RowSource> sources = new ArrayList<>(memtables());
    sources.addAll(files());
    return sources;
  }

  /** The row as it is now. Its parts keep no other row of a memtable in memory. */
  public List<RowPart> parts(Bytes rowKey) {
    List<DataFile> held = files();
    List<RowPart> parts = new ArrayList<>(held.size() + 2);
    addPart(version().active(), rowKey, parts);
    addPart(frozen(), rowKey, parts);
    for (int i = 0; i < held.size(); i++) {
      addPart(held.get(i), rowKey, parts);
    }
    return parts;
  }

  private static void addPart(@Nullable RowSource source, Bytes rowKey, List<RowPart> parts) {
    RowPart part = source == null ? null : source.part(rowKey);
    if (part != null) {
      parts.add(part);
    }
  }

  public void letMemtablesGo() {
    version = null;
  }

  /** Lets go of the memtables, and of every file but these. */
  public void keepOnly(List<DataFile> wanted) {
    FileSet all = heldFiles();
    files =
        new FileSet(
            all.shared().stream().filter(shared -> wanted.contains(shared.file())).toList());
    all.release();
    letMemtablesGo();
  }

  Version version() {
    return requireNonNull(version, "The lease no longer holds its memtables");
  }

  private FileSet heldFiles() {
    return requireNonNull(files, "The lease has ended");
  }

  @Override
  public void close() {
    FileSet held = files;
    files = null;
    version = null;
    if (held != null) {
      held.release();
    }
  }
}
