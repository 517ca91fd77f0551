package org.thriftstore.legacy.node;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.commitlog.MutationDecoder;
import org.thriftstore.legacy.commitlog.TableRef;
import org.thriftstore.legacy.merge.RowSorter;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.RowStream;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.composite.Composites;

/**
 * Applies the logged batches that a node had not yet struck off, as Cassandra does a minute after
 * its start. Otherwise a kill could leave half of one. They hold no counters, so applying one again
 * changes nothing.
 *
 * <pre>
 * system.batchlog  1.2 to 2.2: a row for each batch, with its mutations in data
 * system.batches   3.x: the same, with one in each element of the list mutations
 * version          of the messages between nodes: 6 or none for 1.2, up to 10 and 11 for 3.x
 * </pre>
 *
 * @param tables gives null for a table that takes no batch of that time, in milliseconds
 */
record UnfinishedBatches(BiFunction<TableRef, Long, @Nullable OldTable> tables, RowSorter sorter) {
  private static final int VERSION_OF_1_2 = 6;

  /** Takes the rows of one of the two tables, and tells how many batches they were. */
  long apply(Table batchLog, RowStream rows) {
    Path name = Path.of(batchLog.qualifiedName());
    long count = 0;
    while (rows.nextRow() != null) {
      List<Atom.Value> parts = new ArrayList<>();
      int version = VERSION_OF_1_2;
      for (Atom atom; (atom = rows.nextAtom()) != null; ) {
        if (atom instanceof Atom.Value cell) {
          Bytes value = cell.value();
          switch (Composites.split(cell.name()).get(0).toUtf8()) {
            case "data", "mutations" -> parts.add(cell);
            case "version" -> version = value.length() == Integer.BYTES ? value.intAt(0) : -1;
            default -> {}
          }
        }
      }
      for (Atom.Value part : parts) {
        MutationDecoder decoder =
            new MutationDecoder(
                name,
                releaseOf(version, name),
                ref -> tables.apply(ref, part.timestamp() / 1000),
                sorter::add);
        if (batchLog.name().equals("batches")) {
          decoder.decode(part.value(), 0);
        } else {
          decoder.decodeBatch(part.value());
        }
      }
      count += parts.isEmpty() ? 0 : 1;
    }
    return count;
  }

  private static ReleaseLine releaseOf(int version, Path name) {
    return switch (version) {
      case VERSION_OF_1_2 -> ReleaseLine.V1_2;
      case 7 -> ReleaseLine.V2_0;
      case 8 -> ReleaseLine.V2_1;
      case 9 -> ReleaseLine.V2_2;
      case 10, 11 -> ReleaseLine.V3;
      default ->
          throw new UnreadableFileException(name, "a batch has the unknown version " + version);
    };
  }
}
