package org.thriftstore.tool.transfer.dump;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.tool.client.Progress;
import org.thriftstore.tool.transfer.InputFile;
import org.thriftstore.tool.transfer.Json;

/**
 * Walks the output of sstable2json, one column at a time. Up to 1.1 it is an object of rows by key,
 * and from 1.2 an array of rows. How keys, names and values are spelt is left to the listener.
 */
final class DumpParser {
  /** What a column's fourth item marks it as. */
  enum Kind {
    LIVE,
    DELETED,
    EXPIRING,
    COUNTER,
    /** Deletes from the name to the value, which is another name. */
    RANGE
  }

  /**
   * A column as it is written.
   *
   * @param isHex whether it has the true or false of 0.6 and 0.7, which spell all in hexadecimal
   */
  record Column(
      Kind kind,
      String name,
      String value,
      long timestamp,
      int ttlSeconds,
      long expiresAtSeconds,
      boolean isHex) {}

  /** Is told what the dump holds, in its order. */
  interface Listener {
    /** Starts a row. Its shape shows some releases, and is null for those before 1.2. */
    void row(String key, @Nullable DumpStyle shape);

    /** The row has no columns, in a dump that does not show the deletions of rows. */
    void emptyRow();

    /** Deletes the row, or one of its super columns. */
    void deletion(@Nullable String superName, long timestamp);

    void column(@Nullable String superName, Column column);
  }

  private static final Pattern LINE = Pattern.compile("line \\d+");
  private static final long NOT_DELETED = Long.MIN_VALUE;

  private final InputFile file;
  private final Progress progress;
  private final String name;
  private final JsonReader in;
  private final Listener listener;

  DumpParser(InputFile file, Listener listener, Progress progress) throws IOException {
    this(file, new RawKeys(file.text()), listener, progress);
  }

  private DumpParser(InputFile file, Reader text, Listener listener, Progress progress) {
    this.file = file;
    this.progress = progress;
    this.name = file.name();
    this.in = new JsonReader(text);
    this.listener = listener;
  }

  void parse() throws IOException {
    if (file.start().contains("\"format\":\"thriftstore-export\"")) {
      throw new OperatorException(name + " is a Thriftstore export: leave --column-family out");
    }
    try {
      if (in.peek() == JsonToken.BEGIN_ARRAY) {
        parseRowArray();
      } else {
        parseRowObject();
      }
      if (in.peek() != JsonToken.END_DOCUMENT) {
        throw new MalformedJsonException("More follows the end");
      }
    } catch (EOFException e) {
      throw new OperatorException(name + " is truncated: it stops at " + line(), e);
    } catch (MalformedJsonException e) {
      throw new OperatorException(name + " is truncated, or is not JSON, at " + line(), e);
    } catch (IllegalStateException | IllegalArgumentException e) {
      throw new OperatorException(name + " is not sstable2json output at " + line(), e);
    } catch (RequestException e) {
      throw new OperatorException(name + ", " + line() + ": " + e.getMessage(), e);
    }
  }

  private String line() {
    Matcher found = LINE.matcher(in.toString());
    return found.find() ? found.group() : "its start";
  }

  private void parseRowObject() throws IOException {
    in.beginObject();
    while (in.hasNext()) {
      listener.row(in.nextName(), null);
      if (!parseColumns()) {
        listener.emptyRow();
      }
    }
    in.endObject();
  }

  private void parseRowArray() throws IOException {
    in.beginArray();
    while (in.hasNext()) {
      parseRow();
    }
    in.endArray();
  }

  private void parseRow() throws IOException {
    in.beginObject();
    String first = in.nextName();
    if (!first.equals("key")) {
      parseReorderedRow(first);
      return;
    }
    String key = in.nextString();
    long deletedAt = NOT_DELETED;
    String field = in.nextName();
    if (field.equals("metadata")) {
      deletedAt = parseMetadata();
      field = in.nextName();
    }
    if (!field.equals("columns") && !field.equals("cells")) {
      throw RequestException.invalid("a row has \"" + field + "\" where its columns belong");
    }
    listener.row(key, field.equals("cells") ? DumpStyle.TYPED_KEYS : DumpStyle.TYPED_COLUMNS);
    noteDeletion(null, deletedAt);
    parseColumns();
    in.endObject();
  }

  /** A JSON tool that sorts fields puts the key after the columns, so that row is held whole. */
  private void parseReorderedRow(String firstField) throws IOException {
    TypeAdapter<JsonElement> values = Json.GSON.getAdapter(JsonElement.class);
    Map<String, JsonElement> fields = new HashMap<>();
    fields.put(firstField, values.read(in));
    while (in.hasNext()) {
      fields.put(in.nextName(), values.read(in));
    }
    in.endObject();
    if (!fields.containsKey("key")) {
      throw RequestException.invalid("a row has no \"key\"");
    }
    JsonObject row = new JsonObject();
    Stream.concat(Stream.of("key", "metadata"), fields.keySet().stream())
        .filter(fields::containsKey)
        .forEach(field -> row.add(field, fields.get(field)));
    new DumpParser(file, new StringReader(row.toString()), listener, progress).parseRow();
  }

  private long parseMetadata() throws IOException {
    long deletedAt = NOT_DELETED;
    in.beginObject();
    while (in.hasNext()) {
      switch (in.nextName()) {
        case "deletionInfo" -> deletedAt = parseMetadata();
        case "markedForDeleteAt" -> deletedAt = in.nextLong();
        default -> in.skipValue();
      }
    }
    in.endObject();
    return deletedAt;
  }

  private void noteDeletion(@Nullable String superName, long timestamp) {
    if (timestamp != NOT_DELETED) {
      listener.deletion(superName, timestamp);
    }
  }

  /** Returns whether there were any. */
  private boolean parseColumns() throws IOException {
    if (in.peek() == JsonToken.BEGIN_ARRAY) {
      return parseColumnArray(null);
    }
    in.beginObject();
    boolean hasAny = in.hasNext();
    while (in.hasNext()) {
      String superName = in.nextName();
      in.beginObject();
      while (in.hasNext()) {
        String field = in.nextName();
        switch (field) {
          case "deletedAt" -> noteDeletion(superName, in.nextLong());
          case "metadata" -> noteDeletion(superName, parseMetadata());
          case "subColumns" -> parseColumnArray(superName);
          default -> throw RequestException.invalid("a super column has no \"" + field + "\"");
        }
      }
      in.endObject();
    }
    in.endObject();
    return hasAny;
  }

  private boolean parseColumnArray(@Nullable String superName) throws IOException {
    in.beginArray();
    boolean hasAny = in.hasNext();
    while (in.hasNext()) {
      listener.column(superName, parseColumn());
      progress.update(file.fraction(), "");
    }
    in.endArray();
    return hasAny;
  }

  private Column parseColumn() throws IOException {
    in.beginArray();
    String columnName = in.nextString();
    String value = in.nextString();
    long timestamp = in.nextLong();
    boolean isHex = in.peek() == JsonToken.BOOLEAN;
    Kind kind = Kind.LIVE;
    if (isHex) {
      kind = in.nextBoolean() ? Kind.DELETED : in.hasNext() ? Kind.EXPIRING : Kind.LIVE;
    } else if (in.hasNext()) {
      kind = kindOf(in.nextString());
    }
    int ttlSeconds = kind == Kind.EXPIRING ? in.nextInt() : 0;
    long expiresAt = kind == Kind.EXPIRING ? in.nextLong() : 0;
    while (in.hasNext()) {
      in.skipValue();
    }
    in.endArray();
    return new Column(kind, columnName, value, timestamp, ttlSeconds, expiresAt, isHex);
  }

  private static Kind kindOf(String letter) {
    return switch (letter) {
      case "d" -> Kind.DELETED;
      case "e" -> Kind.EXPIRING;
      case "c" -> Kind.COUNTER;
      case "t" -> Kind.RANGE;
      default -> throw RequestException.invalid("a column has the unknown mark \"" + letter + "\"");
    };
  }
}
