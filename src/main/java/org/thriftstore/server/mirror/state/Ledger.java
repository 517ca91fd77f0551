package org.thriftstore.server.mirror.state;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.RateLimiter;
import com.google.gson.Gson;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.mapdb.disk.LocalDisk;

/**
 * A mirror's state, and the file that keeps it. A change of stage counts only once it is on disk.
 * Progress may lag there, since a start after a crash trusts no comparison.
 */
public final class Ledger {
  private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);
  private static final String NAME = "thriftstore-mirror.json";

  private final Path file;
  private final RateLimiter warnings = RateLimiter.create(0.1);
  private volatile MirrorState state;
  private boolean isSaved;

  public Ledger(Path directory, MirrorState state) {
    this.file = directory.resolve(NAME);
    this.state = state;
  }

  /** Null if no mirror has run in the directory. */
  public static @Nullable MirrorState read(Path directory) {
    Path file = directory.resolve(NAME);
    if (!Files.exists(file)) {
      return null;
    }
    try {
      MirrorState state = new Gson().fromJson(Files.readString(file), MirrorState.class);
      requireNonNull(state.stage());
      return state;
    } catch (IOException | RuntimeException e) {
      throw new OperatorException(file + ", the state of a mirror, cannot be read: " + e, e);
    }
  }

  public MirrorState state() {
    return state;
  }

  /** Makes a change durably, or throws and makes none. */
  public synchronized void commit(UnaryOperator<MirrorState> change) {
    MirrorState next = change.apply(state);
    try {
      write(next);
    } catch (IOException e) {
      isSaved = false;
      throw new OperatorException("Cannot write " + file + ": " + e, e);
    }
    state = next;
    isSaved = true;
  }

  /** Makes a change that the next {@link #save} writes. */
  public synchronized void note(UnaryOperator<MirrorState> change) {
    state = change.apply(state);
    isSaved = false;
  }

  /** Notes a table's progress, unless something has set it back meanwhile. */
  @SuppressWarnings("ReferenceEquality") // A table that starts again may equal what it was.
  public void advance(String name, MirroredTable from, MirroredTable to) {
    note(now -> now.tables().get(name) == from ? now.with(name, to) : now);
  }

  /** Any row of these tables may differ, so they are copied again. It never throws. */
  public void doubtWhole(Set<String> tables) {
    note(now -> now.changing(tables::contains, it -> it.starting(MirroredTable.Phase.COPYING)));
    save();
  }

  /** Writes what was noted, if the disk allows. */
  public synchronized void save() {
    try {
      if (!isSaved) {
        commit(same -> same);
      }
    } catch (OperatorException e) {
      if (warnings.tryAcquire()) {
        LOG.warn(e.getMessage());
      }
    }
  }

  private void write(MirrorState next) throws IOException {
    Path draft = file.resolveSibling(NAME + ".new");
    try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
      out.write(Bytes.utf8(new Gson().toJson(next)).toArray());
      out.getFD().sync();
    }
    LocalDisk disk = new LocalDisk();
    disk.rename(draft, file);
    disk.syncDirectory(file.toAbsolutePath().resolveSibling(""));
  }
}
