package org.thriftstore.tool.transfer.export;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;

/** The kinds of line in an export, as docs/export-format.md gives them. Gson maps them by name. */
final class ExportLine {
  static final String FORMAT = "thriftstore-export";
  static final int VERSION = 1;

  /**
   * The first line.
   *
   * @param askedExpiry false in the files of 0.1.0, whose times of expiry are guesses
   */
  record Header(
      @Nullable String format, int version, @Nullable String created, boolean askedExpiry) {}

  /** Comes before any row. */
  record Schema(
      @Nullable KsDef keyspace,
      @Nullable List<ExportedTable> families,
      @Nullable List<String> types) {}

  /** Some or all of the columns of a row, or of a super column. */
  record Row(
      @Nullable String family,
      @Nullable Bytes key,
      @Nullable Bytes superColumn,
      @Nullable List<Column> columns) {}

  /** A column, or a counter if it has a count. */
  record Column(
      @Nullable Bytes name,
      @Nullable Bytes value,
      @Nullable Long timestamp,
      @Nullable Integer ttl,
      @Nullable Integer ttlBeforeCopy,
      @Nullable Long expiresAt,
      @Nullable Long count) {

    static Column of(Bytes name, Cell cell, boolean isCounter) {
      return isCounter
          ? new Column(name, null, null, null, null, null, cell.value().longAt(0))
          : new Column(
              name,
              cell.value(),
              cell.timestamp(),
              cell.expires() ? cell.ttlSeconds() : null,
              cell.ttlBeforeCopySeconds() == 0 ? null : cell.ttlBeforeCopySeconds(),
              cell.expiresAtSeconds() == 0 ? null : cell.expiresAtSeconds(),
              null);
    }
  }

  /** The last line, without which the file is truncated. */
  record End(boolean end, long totalColumns) {}

  private ExportLine() {}
}
