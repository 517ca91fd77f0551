package org.thriftstore.store.mapdb.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.log.RecordFrames;
import org.thriftstore.store.mapdb.row.FieldReader;
import org.thriftstore.store.mapdb.row.RowUpdate;
import org.thriftstore.store.mapdb.row.Varints;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;

/** The payload of a log record: every update of one write, each after its tree's id. */
public final class LogRecords {
  private LogRecords() {}

  static BytesBuilder encode(List<TreeUpdate> updates) {
    int size = 0;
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

  /** Leaves out the updates of trees that have been dropped or truncated since. */
  public static List<TreeUpdate> decode(Bytes payload, Map<Long, Tree> trees) {
    List<TreeUpdate> updates = new ArrayList<>();
    for (FieldReader in = new FieldReader(payload); in.hasMore(); ) {
      Tree tree = trees.get(in.varint());
      RowUpdate update = RowUpdate.readFrom(in);
      if (tree != null) {
        updates.add(new TreeUpdate(tree, update));
      }
    }
    return updates;
  }
}
