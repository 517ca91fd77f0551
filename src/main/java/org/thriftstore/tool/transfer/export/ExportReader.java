package org.thriftstore.tool.transfer.export;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.codec.MalformedMessageException;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.schema.RemoteColumn;
import org.thriftstore.tool.client.schema.RemoteCqlTable;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.transfer.InputFile;
import org.thriftstore.tool.transfer.Json;
import org.thriftstore.tool.transfer.KeyspaceSchema;
import org.thriftstore.tool.transfer.PlacedCell;

/** Reads an export one line at a time, and checks that it is well formed and whole. */
final class ExportReader {
  /** The cells of one line. */
  record Row(RemoteTable family, List<PlacedCell> cells) {}

  /** The fields that tell the kinds of line apart. */
  private record Kind(@Nullable JsonElement keyspace, @Nullable JsonElement end) {}

  private static final int MAX_HEADER_CHARACTERS = 4096;

  private final String name;
  private final BufferedReader lines;
  private final Map<String, RemoteTable> tables = new HashMap<>();
  private long lineNumber;
  private long columns;
  private String line = "";
  private Kind kind = new Kind(null, null);

  ExportReader(InputFile file) throws IOException {
    this.name = file.name();
    this.lines = file.text();
  }

  /** Reads all that comes before the rows. */
  List<KeyspaceSchema> readSchema() throws IOException {
    requireExport();
    advance();
    ExportLine.Header header = as(ExportLine.Header.class);
    if (header.version() != ExportLine.VERSION) {
      throw new OperatorException(
          "%s is in version %d of the export format, and this release reads version %d"
              .formatted(name, header.version(), ExportLine.VERSION));
    }
    List<KeyspaceSchema> keyspaces = new ArrayList<>();
    for (advance(); kind.keyspace() != null; advance()) {
      ExportLine.Schema schema = as(ExportLine.Schema.class);
      KsDef keyspace = complete(KsDef.class, required(schema.keyspace(), "keyspace"));
      List<RemoteTable> listed =
          required(schema.families(), "families").stream().map(this::complete).toList();
      listed.forEach(family -> tables.put(family.qualifiedName(), family));
      keyspaces.add(new KeyspaceSchema(keyspace, listed));
    }
    return keyspaces;
  }

  /** The next line's cells, or null at the end of a whole file. */
  @Nullable Row readRow() throws IOException {
    if (kind.end() != null) {
      readEnd();
      return null;
    }
    ExportLine.Row row = as(ExportLine.Row.class);
    RemoteTable family = tables.get(required(row.family(), "family"));
    if (family == null) {
      throw damaged("no line before it defines " + row.family());
    }
    if (family.isSuper() == (row.superColumn() == null)) {
      throw damaged("super_column belongs in every line of a super column family, and no other");
    }
    Bytes key = required(row.key(), "key");
    List<PlacedCell> cells = new ArrayList<>();
    for (ExportLine.Column column : required(row.columns(), "columns")) {
      cells.add(
          new PlacedCell(key, row.superColumn(), toCell(required(column, "a column"), family)));
    }
    columns += cells.size();
    advance();
    return new Row(family, cells);
  }

  /** Looks at the start alone, since another kind of file may be one endless line. */
  private void requireExport() throws IOException {
    char[] start = new char[MAX_HEADER_CHARACTERS];
    lines.mark(start.length);
    int length = 0;
    for (int next; length < start.length && (next = lines.read()) >= 0; ) {
      start[length++] = (char) next;
    }
    lines.reset();
    String text = new String(start, 0, length).strip();
    String opening = "{\"format\":\"" + ExportLine.FORMAT;
    if (opening.startsWith(text)) {
      throw truncated();
    }
    if (!text.lines().findFirst().orElse("").contains('"' + ExportLine.FORMAT + '"')) {
      throw new OperatorException(
          name + " is not a Thriftstore export. For sstable2json output, add --column-family");
    }
  }

  private void readEnd() throws IOException {
    long expected = as(ExportLine.End.class).totalColumns();
    if (expected != columns) {
      throw damaged("it counts " + expected + " columns, but the file holds " + columns);
    }
    if (nextText() != null) {
      throw damaged("it comes after the end of the export");
    }
  }

  private Cell toCell(ExportLine.Column column, RemoteTable family) {
    Bytes columnName = required(column.name(), "name");
    if (family.isCounter()) {
      return new Cell(columnName, Bytes.ofLong(required(column.count(), "count")), 0);
    }
    int ttl = requireNonNullElse(column.ttl(), 0);
    long expiresAt = requireNonNullElse(column.expiresAt(), 0L);
    int ttlBeforeCopy = requireNonNullElse(column.ttlBeforeCopy(), 0);
    if (ttl < 0 || (ttl == 0 && (expiresAt != 0 || ttlBeforeCopy != 0))) {
      throw damaged("an expiring column needs a ttl above 0");
    }
    return new Cell(
        columnName,
        required(column.value(), "value"),
        required(column.timestamp(), "timestamp"),
        ttl,
        expiresAt,
        ttlBeforeCopy);
  }

  /** Gson leaves a missing field null, whatever its record says. */
  private RemoteTable complete(@Nullable RemoteTable written) {
    RemoteTable family = required(written, "a family");
    RemoteCqlTable cql = family.cql();
    for (RemoteColumn column :
        cql == null ? List.<RemoteColumn>of() : required(cql.columns(), "columns")) {
      required(required(column, "a column").name(), "name");
      required(column.type(), "type");
      required(column.role(), "role");
    }
    CfDef definition = complete(CfDef.class, required(family.definition(), "definition"));
    RemoteTable completed = new RemoteTable(definition, cql);
    completed.declaredColumns().forEach(it -> complete(ColumnDef.class, required(it, "a column")));
    return completed;
  }

  private <T> T complete(Class<T> type, T struct) {
    try {
      return StructCodec.of(type).fromMap(StructCodec.of(type).toMap(struct));
    } catch (MalformedMessageException e) {
      throw damaged(String.valueOf(e.getMessage()));
    }
  }

  private void advance() throws IOException {
    String text = nextText();
    if (text == null) {
      throw truncated();
    }
    try {
      line = text;
      kind = required(Json.GSON.fromJson(text, Kind.class), "an object");
    } catch (JsonParseException e) {
      OperatorException damage = damaged("it is not a JSON object");
      throw nextText() == null ? truncated() : damage;
    }
  }

  private @Nullable String nextText() throws IOException {
    String text;
    do {
      text = lines.readLine();
      lineNumber += text == null ? 0 : 1;
    } while (text != null && text.isBlank());
    return text;
  }

  private <T> T as(Class<T> type) {
    try {
      return Json.GSON.fromJson(line, type);
    } catch (JsonParseException | NumberFormatException e) {
      throw damaged(
          String.valueOf(Throwables.getRootCause(e).getMessage()).lines().findFirst().orElse(""));
    }
  }

  private <T> T required(@Nullable T value, String what) {
    if (value == null) {
      throw damaged(what + " is missing");
    }
    return value;
  }

  private OperatorException truncated() {
    return new OperatorException(
        name + " is truncated: it stops at line " + lineNumber + ", before the export's last line");
  }

  private OperatorException damaged(String cause) {
    return new OperatorException(name + " is damaged at line " + lineNumber + ": " + cause);
  }
}
