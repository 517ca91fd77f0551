package org.thriftstore.store.mapdb.tree;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.thriftstore.store.mapdb.file.DataFile;

/** Some files that stay open until the last holder of the set lets go. Its maker is the first. */
final class FileSet {
  private final List<SharedFile> shared;
  private final List<DataFile> files;
  private final AtomicInteger holders = new AtomicInteger(1);

  /** Each file is new, or the caller holds a set that has it. */
  FileSet(List<SharedFile> shared) {
    this.shared = List.copyOf(shared);
    files = shared.stream().map(SharedFile::file).toList();
    shared.forEach(SharedFile::retain);
  }

  List<SharedFile> shared() {
    return shared;
  }

  List<DataFile> files() {
    return files;
  }

  /** False if the last holder has let go. */
  boolean tryRetain() {
    return files.isEmpty() || holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  void release() {
    if (!files.isEmpty() && holders.decrementAndGet() == 0) {
      shared.forEach(SharedFile::release);
    }
  }
}
