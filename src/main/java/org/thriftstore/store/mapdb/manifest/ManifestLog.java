package org.thriftstore.store.mapdb.manifest;

import static com.google.common.base.Preconditions.checkState;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.store.mapdb.disk.WritableFile;

/**
 * The manifest of a running store. A commit appends its edit. The file is written anew only once
 * the edits outweigh it, so the bytes written follow the edits. The caller keeps commits apart.
 */
public final class ManifestLog implements Closeable {
  private static final long MIN_REWRITE_BYTES = 256 << 10;

  private final ManifestFile file;
  private final UUID storeId;
  private final String partitioner;
  private Map<Long, Manifest.TreeFiles> trees = new TreeMap<>();
  private Catalog catalog;
  private volatile Manifest.Progress progress;

  /** Null while the next commit must write the whole file. */
  private @Nullable WritableFile appending;

  private long wholeBytes;
  private long size;
  private volatile boolean inDoubt;

  /** Writes nothing until the first commit, which replaces the file. */
  public ManifestLog(ManifestFile file, Manifest start) {
    this.file = file;
    storeId = start.storeId();
    partitioner = start.partitioner();
    catalog = start.catalog();
    progress = start.progress();
    start.trees().forEach(tree -> trees.put(tree.id(), tree));
  }

  public Manifest.Progress progress() {
    return progress;
  }

  /** Null once the tree has been dropped. */
  public Manifest.@Nullable TreeFiles tree(long id) {
    return trees.get(id);
  }

  /** Whether a commit failed so late that a restart may find it. The next one ends the doubt. */
  public boolean isInDoubt() {
    return inDoubt;
  }

  /** Returns once the change is on the disk. */
  public void commit(
      Manifest.Progress next,
      Catalog nextCatalog,
      List<Manifest.TreeFiles> changed,
      List<Long> dropped)
      throws IOException {
    checkState(next.generation() == progress.generation() + 1);
    CatalogEdit difference = CatalogEdit.between(catalog, nextCatalog);
    ManifestEdit edit =
        new ManifestEdit(
            next, difference == null ? CatalogEdit.NONE : difference, changed, dropped);
    if (appending == null
        || difference == null
        || size > 2 * wholeBytes + MIN_REWRITE_BYTES
        // A stopped store has no edit that could be taken for a torn one.
        || next.log().directory() == null) {
      Map<Long, Manifest.TreeFiles> edited = new TreeMap<>(trees);
      edit.applyTo(edited);
      rewrite(new Manifest(storeId, partitioner, next, nextCatalog, List.copyOf(edited.values())));
      trees = edited;
    } else {
      append(appending, ManifestFile.frame(ManifestCodec.encode(edit)));
      edit.applyTo(trees);
    }
    catalog = nextCatalog;
    progress = next;
    mark();
  }

  private void append(WritableFile open, byte[] record) throws IOException {
    try {
      open.write(size, record, 0, record.length);
    } catch (IOException e) {
      orInDoubt(
          () -> {
            open.truncate(size);
            open.sync();
          });
      throw e;
    }
    orInDoubt(open::sync);
    size += record.length;
  }

  private void rewrite(Manifest manifest) throws IOException {
    long bytes = file.writeDraft(manifest);
    close();
    orInDoubt(
        () -> {
          file.adoptDraft();
          appending = file.disk().open(file.path());
        });
    inDoubt = false;
    wholeBytes = bytes;
    size = bytes;
  }

  private interface LastStep {
    void run() throws IOException;
  }

  /** After a failed sync the kernel may have dropped the pages, so only a new file will do. */
  private void orInDoubt(LastStep step) throws IOException {
    try {
      step.run();
    } catch (IOException e) {
      inDoubt = true;
      close();
      throw e;
    }
  }

  private void mark() {
    try {
      new GenerationMark(file.disk(), file.directory()).advanceTo(progress.generation());
    } catch (IOException mayLag) {
      LoggerFactory.getLogger(ManifestLog.class).debug("The generation is not marked", mayLag);
    }
  }

  @Override
  public void close() throws IOException {
    WritableFile open = appending;
    appending = null;
    if (open != null) {
      open.close();
    }
  }
}
