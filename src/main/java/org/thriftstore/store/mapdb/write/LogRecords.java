package org.thriftstore.store.mapdb.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.Timestamps;
import org.thriftstore.store.mapdb.log.RecordFrames;
import org.thriftstore.store.mapdb.row.FieldReader;
import org.thriftstore.store.mapdb.row.RowUpdate;
import org.thriftstore.store.mapdb.row.Varints;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;

/**
 * The payload of a log record: every update of one write, each after its tree's id. The id 0 is
 * followed by the last server timestamp instead.
 */
public final class LogRecords {
  private static final long TIMESTAMP = 0;

  private LogRecords() {}

  static BytesBuilder encode(List<TreeUpdate> updates) {
    int size = 1 + Long.BYTES;
    for (TreeUpdate update : updates) {
      size += update.update().estimatedSize();
    }
    BytesBuilder frame = RecordFrames.begin(size);
    for (TreeUpdate update : updates) {
      Varints.add(frame, update.tree().id());
      update.update().writeTo(frame);
    }
    return frame;
  }

  static void addTimestamp(BytesBuilder frame, long lastTimestamp) {
    Varints.add(frame, TIMESTAMP);
    frame.addLong(lastTimestamp);
  }

  /** Leaves out the updates of trees that have been dropped or truncated since. */
  public static List<TreeUpdate> decode(
      Bytes payload, Map<Long, Tree> trees, Timestamps timestamps) {
    List<TreeUpdate> updates = new ArrayList<>();
    for (FieldReader in = new FieldReader(payload); in.hasMore(); ) {
      long id = in.varint();
      if (id == TIMESTAMP) {
        timestamps.continueAfter(in.fixedLong());
        continue;
      }
      Tree tree = trees.get(id);
      RowUpdate update = RowUpdate.readFrom(in);
      if (tree != null) {
        updates.add(new TreeUpdate(tree, update));
      }
    }
    return updates;
  }
}
