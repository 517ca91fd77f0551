package org.thriftstore.tool.transfer.export;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.UserTypes;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.tuple.UserType;
import org.thriftstore.protocol.thrift.modern.KsDefs;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.InputFile;
import org.thriftstore.tool.transfer.Json;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.remote.ThriftNames;

/** Reads an export one line at a time, and checks that it is well formed and whole. */
final class ExportReader {

  /** The fields that tell the kinds of line apart. */
  private record Kind(@Nullable JsonElement keyspace, @Nullable JsonElement end) {}

  private final InputFile file;
  private final Expiry expiry;
  private final String name;
  private final BufferedReader lines;
  private final Map<String, Table> tables = new HashMap<>();

  /** When a file with guessed times of expiry was made, or 0 if its times are to be trusted. */
  private long guessedAtSeconds;

  private long lineNumber;
  private long columns;
  private String line = "";
  private Kind kind = new Kind(null, null);

  ExportReader(InputFile file, Expiry expiry) throws IOException {
    this.file = file;
    this.expiry = expiry;
    this.name = file.name();
    this.lines = file.text();
  }

  /** Reads all that comes before the rows. */
  List<Keyspace> readSchema(Consumer<String> leftOut) throws IOException {
    requireExport();
    advance();
    ExportLine.Header header = as(ExportLine.Header.class);
    if (header.version() != ExportLine.VERSION) {
      throw new OperatorException(
          "%s is in version %d of the export format, and this release reads version %d"
              .formatted(name, header.version(), ExportLine.VERSION));
    }
    List<Keyspace> keyspaces = new ArrayList<>();
    try {
      if (!header.askedExpiry()
          && header.created() != null
          && expiry.method() != Expiry.Method.ASK_OR_GUESS) {
        guessedAtSeconds = Instant.parse(header.created()).getEpochSecond();
      }
      for (advance(); kind.keyspace() != null; advance()) {
        keyspaces.add(toKeyspace(as(ExportLine.Schema.class), leftOut));
      }
    } catch (RequestException | DateTimeParseException e) {
      throw damaged(String.valueOf(e.getMessage()));
    }
    return keyspaces;
  }

  private Keyspace toKeyspace(ExportLine.Schema schema, Consumer<String> leftOut) {
    Keyspace keyspace =
        KsDefs.settingsOf(ExportedTable.complete(KsDef.class, schema.keyspace(), "keyspace"), null);
    for (ExportedTable exported : required(schema.families(), "families")) {
      Table table = required(exported, "a family").toTable(leftOut);
      tables.put(table.qualifiedName(), table);
      keyspace = keyspace.with(table);
    }
    Map<String, UserType> types = new HashMap<>();
    for (String className : requireNonNullElse(schema.types(), List.<String>of())) {
      if (!(TypeParser.parse(required(className, "a type")) instanceof UserType type)) {
        throw damaged(className + " is not a user type");
      }
      types.put(type.name(), type);
    }
    // A file of 0.1.0 names user types only in the columns that have them.
    keyspace.tables().values().stream()
        .flatMap(
            table ->
                UserTypes.within(Lists.transform(table.columns(), DeclaredColumn::type)).stream())
        .forEach(type -> types.putIfAbsent(type.name(), type));
    return keyspace.withTypes(types);
  }

  /** The next line's cells, or null at the end of a whole file. */
  @Nullable ImportedRow readRow() throws IOException {
    if (kind.end() != null) {
      readEnd();
      return null;
    }
    ExportLine.Row row = as(ExportLine.Row.class);
    Table family = tables.get(required(row.family(), "family"));
    if (family == null) {
      throw damaged("no line before it defines " + row.family());
    }
    if (family.isSuper() == (row.superColumn() == null)) {
      throw damaged("super_column belongs in every line of a super column family, and no other");
    }
    Bytes key = required(row.key(), "key");
    List<PlacedCell> cells = new ArrayList<>();
    for (ExportLine.Column column : required(row.columns(), "columns")) {
      Cell cell = toCell(required(column, "a column"), family);
      cells.add(new PlacedCell(key, ThriftNames.join(row.superColumn(), cell)));
    }
    columns += cells.size();
    advance();
    return new ImportedRow(family, cells);
  }

  private void requireExport() throws IOException {
    String text = file.start().strip();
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

  private Cell toCell(ExportLine.Column column, Table family) {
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
    if (expiresAt != 0 && guessedAtSeconds != 0) {
      // It was live when the file was made, and may have been written just then.
      expiresAt = Math.max(expiresAt, guessedAtSeconds + ttl);
    }
    return new Cell(
        columnName,
        required(column.value(), "value"),
        required(column.timestamp(), "timestamp"),
        ttl,
        expiresAt,
        ttlBeforeCopy);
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
