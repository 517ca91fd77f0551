package org.thriftstore.legacy.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.thriftstore.model.Bytes;

/**
 * Decodes Avro's binary encoding, as far as Cassandra 0.7 to 1.0 used it for their schema. A value
 * carries no tags, so the writer's schema, which is JSON, says what comes next.
 *
 * <pre>
 * int, long      a zigzag varint         bytes, string  a length, and that many bytes
 * float, double  little-endian           enum           the symbol's index
 * union          an index, then a value  record         its fields in order
 * array, map     blocks of a count and that many items, up to an empty one
 * </pre>
 */
final class AvroDecoder {
  private static final int MAX_DEPTH = 16;

  private final Map<String, JsonObject> namedTypes = new HashMap<>();
  private final ByteBuffer in;

  private AvroDecoder(Bytes encoded) {
    in = encoded.asBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  /**
   * The record as JSON, without its null fields and with bytes in hexadecimal.
   *
   * @throws RuntimeException of any kind, if the schema or the value is damaged
   */
  static JsonObject decode(String schema, Bytes encoded) {
    return new AvroDecoder(encoded).value(JsonParser.parseString(schema), 0).getAsJsonObject();
  }

  private JsonElement value(JsonElement type, int depth) {
    Preconditions.checkArgument(depth < MAX_DEPTH, "it nests too deep");
    if (type.isJsonArray()) {
      return value(type.getAsJsonArray().get(count()), depth + 1);
    }
    if (type.isJsonObject()) {
      return complex(type.getAsJsonObject(), depth + 1);
    }
    String name = type.getAsString();
    return switch (name) {
      case "null" -> JsonNull.INSTANCE;
      case "boolean" -> new JsonPrimitive(in.get() != 0);
      case "int", "long" -> new JsonPrimitive(number());
      case "float" -> new JsonPrimitive(in.getFloat());
      case "double" -> new JsonPrimitive(in.getDouble());
      case "string" -> new JsonPrimitive(bytes().toUtf8());
      case "bytes" -> new JsonPrimitive(bytes().toHex());
      default ->
          complex(requireNonNull(namedTypes.get(name.replaceAll(".*\\.", "")), name), depth + 1);
    };
  }

  private JsonElement complex(JsonObject type, int depth) {
    if (type.has("name")) {
      namedTypes.put(type.get("name").getAsString(), type);
    }
    JsonObject object = new JsonObject();
    switch (type.get("type").getAsString()) {
      case "record" -> {
        for (JsonElement field : type.getAsJsonArray("fields")) {
          JsonElement value = value(field.getAsJsonObject().get("type"), depth);
          if (!value.isJsonNull()) {
            object.add(field.getAsJsonObject().get("name").getAsString(), value);
          }
        }
        return object;
      }
      case "map" -> {
        eachItem(() -> object.add(bytes().toUtf8(), value(type.get("values"), depth)));
        return object;
      }
      case "array" -> {
        JsonArray array = new JsonArray();
        eachItem(() -> array.add(value(type.get("items"), depth)));
        return array;
      }
      case "enum" -> {
        return type.getAsJsonArray("symbols").get(count());
      }
      default -> {
        return value(type.get("type"), depth);
      }
    }
  }

  private void eachItem(Runnable readItem) {
    for (long items = number(); items != 0; items = number()) {
      if (items < 0) {
        // The block's size in bytes follows, for readers that skip it.
        number();
      }
      for (int left = bounded(Math.abs(items)); left > 0; left--) {
        readItem.run();
      }
    }
  }

  private Bytes bytes() {
    byte[] bytes = new byte[bounded(number())];
    in.get(bytes);
    return Bytes.wrap(bytes);
  }

  private int bounded(long size) {
    Preconditions.checkArgument(size >= 0 && size <= in.remaining(), "a length is wrong");
    return (int) size;
  }

  private int count() {
    return Math.toIntExact(number());
  }

  private long number() {
    long zigzag = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      zigzag |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
  }
}
