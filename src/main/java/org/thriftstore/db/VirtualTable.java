package org.thriftstore.db;

import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.Table;

/** A read-only table of the system keyspace, whose rows are worked out at each read. */
public interface VirtualTable {
  Table definition();

  /** The cells of each row key as this session may see them, in any order. */
  Map<Bytes, List<Cell>> rows(Session session);
}
