package org.thriftstore.server.mirror.state;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.RateLimiter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.codec.MalformedMessageException;
import org.thriftstore.protocol.thrift.wire.codec.WireReader;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.LocalDisk;
import org.thriftstore.store.mapdb.disk.WritableFile;

/**
 * A file that names every row in doubt, and every row before its write is sent anywhere. It is
 * appended to without a sync, which outlives a killed process. What a power cut or a full disk
 * takes from it is found by the comparison that follows every unclean stop.
 */
public final class DoubtLog {
  private static final Logger LOG = LoggerFactory.getLogger(DoubtLog.class);
  private static final String NAME = "thriftstore-mirror.doubts";
  private static final int SMALL_BYTES = 64 << 10;

  /** It ends each row, so that one which a kill cut short is told from the zeros that follow. */
  private static final byte END_OF_ROW = 1;

  private final Disk disk = new LocalDisk();
  private final Path file;
  private final RowGuard guard;
  private final Doubts doubts;
  private final RateLimiter warnings = RateLimiter.create(0.1);
  private final Multiset<RowId> wholeTables = HashMultiset.create();
  private @Nullable WritableFile out;
  private long outBytes;
  private long keptBytes;
  private long appendedBytes;
  private int keptDoubts;

  public DoubtLog(Path directory, RowGuard guard, Doubts doubts) {
    this.file = directory.resolve(NAME);
    this.guard = guard;
    this.doubts = doubts;
  }

  /** Puts the file's rows in doubt, and says whether it was there and ended after a row. */
  public boolean recover() {
    try {
      Bytes all = Bytes.wrap(Files.readAllBytes(file));
      WireReader in = new WireReader(all);
      for (long read = 0; read < all.length(); ) {
        Bytes table = in.readBinary();
        Bytes key = in.readBinary();
        if (in.readByte() != END_OF_ROW) {
          return false;
        }
        doubts.add(List.of(new RowId(table.toUtf8(), key)));
        read += 2L * Integer.BYTES + table.length() + key.length() + 1;
      }
      return true;
    } catch (IOException | MalformedMessageException e) {
      return false;
    }
  }

  /** Notes the rows of a write that holds its pass. It never throws. */
  public void noteAhead(Collection<RowId> rows) {
    Bytes encoded = encode(rows);
    synchronized (this) {
      try {
        appendedBytes += encoded.length();
        if (out != null) {
          out.write(outBytes, encoded.array(), encoded.offset(), encoded.length());
          outBytes += encoded.length();
        }
      } catch (IOException e) {
        warn(e);
      }
    }
  }

  /** Runs a write that may change any row of these tables, with them noted meanwhile. */
  public void whileNoted(Set<String> tables, Runnable write) {
    List<RowId> ids = tables.stream().map(RowId::whole).toList();
    synchronized (this) {
      wholeTables.addAll(ids);
      noteAhead(ids);
    }
    try {
      write.run();
    } finally {
      synchronized (this) {
        ids.forEach(wholeTables::remove);
        appendedBytes++; // So that the next trim leaves them out.
      }
    }
  }

  /** Leaves out the rows that are no longer in doubt, once that is worth the writing. */
  public synchronized void trim() {
    int count = doubts.count();
    boolean hasChanged = appendedBytes > 0 || count != keptDoubts;
    if (out == null
        || (hasChanged
            && (keptBytes < SMALL_BYTES || appendedBytes > keptBytes || count < keptDoubts / 2))) {
      try {
        rewrite();
      } catch (IOException e) {
        warn(e);
      }
    }
  }

  private WritableFile rewrite() throws IOException {
    // In this order, since a write puts its rows in doubt before it gives up its pass.
    List<RowId> rows = new ArrayList<>(guard.rowsBeingWritten());
    rows.addAll(doubts.matching((id, doubt) -> true, Integer.MAX_VALUE));
    rows.addAll(wholeTables.elementSet());
    Bytes encoded = encode(rows);
    Path draft = file.resolveSibling(NAME + ".new");
    WritableFile next = disk.create(draft);
    WritableFile spare = next;
    try {
      next.write(0, encoded.array(), encoded.offset(), encoded.length());
      disk.rename(draft, file);
      spare = out;
      out = disk.forAppends(next, file);
      outBytes = encoded.length();
    } finally {
      if (spare != null) {
        spare.close();
      }
    }
    keptBytes = encoded.length();
    keptDoubts = rows.size();
    appendedBytes = 0;
    return next;
  }

  /** Says whether the rows in doubt are safely on disk. */
  public synchronized boolean close() {
    try (WritableFile last = rewrite()) {
      last.sync();
      return true;
    } catch (IOException e) {
      warn(e);
      return false;
    } finally {
      out = null;
    }
  }

  private static Bytes encode(Collection<RowId> rows) {
    WireWriter encoded = new WireWriter(64);
    for (RowId row : rows) {
      encoded.writeString(row.table());
      encoded.writeBinary(row.key());
      encoded.writeByte(END_OF_ROW);
    }
    return encoded.view();
  }

  private void warn(IOException cause) {
    if (warnings.tryAcquire()) {
      LOG.warn("Cannot write {}: {}", file, cause.toString());
    }
  }
}
