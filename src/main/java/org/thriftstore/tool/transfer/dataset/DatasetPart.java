package org.thriftstore.tool.transfer.dataset;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;

/**
 * A keyspace, column family, row or column of a dataset.
 *
 * @param place where it is, for messages
 */
record DatasetPart(String place, JsonObject fields) {
  /** Refuses any other field, as a misspelt one would be passed over with its data. */
  static DatasetPart of(String place, JsonElement element, String... known) {
    if (!(element instanceof JsonObject fields)) {
      throw new OperatorException(place + ": expected " + String.join(", ", known) + " here.");
    }
    DatasetPart part = new DatasetPart(place, fields);
    for (String field : fields.keySet()) {
      if (!Arrays.asList(known).contains(field)) {
        throw part.refusal(field + " is none of " + String.join(", ", known));
      }
    }
    return part;
  }

  /** The parts of a list, each known by the first of its fields. */
  List<DatasetPart> parts(String field, String kind, String... known) {
    JsonElement list = fields.get(field);
    if (list == null || list.isJsonNull()) {
      return List.of();
    }
    if (!list.isJsonArray()) {
      throw refusal(field + " must be a list");
    }
    List<DatasetPart> parts = new ArrayList<>();
    for (JsonElement item : list.getAsJsonArray()) {
      String label =
          item instanceof JsonObject object && object.get(known[0]) instanceof JsonPrimitive text
              ? text.getAsString()
              : "number " + (parts.size() + 1);
      parts.add(of(place + ", " + kind + " " + label, item, known));
    }
    return parts;
  }

  /** As it is written, blanks included. */
  Optional<String> text(String field) {
    JsonElement value = fields.get(field);
    if (value != null && (value.isJsonArray() || value.isJsonObject())) {
      throw refusal(field + " must be one plain value");
    }
    return value instanceof JsonPrimitive text ? Optional.of(text.getAsString()) : Optional.empty();
  }

  String required(String field) {
    return text(field).orElseThrow(() -> refusal(field + " is missing"));
  }

  /** A type, a number or another word, around which blanks mean nothing. */
  <T> Optional<T> setting(String field, Function<String, T> parser) {
    return text(field).map(text -> parse(field, text.strip(), parser));
  }

  <T> T parse(String field, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (RequestException | IllegalArgumentException | DateTimeException e) {
      throw refusal(
          "%s is \"%s\", which cannot be read (%s)".formatted(field, text, e.getMessage()));
    }
  }

  OperatorException refusal(String message) {
    return new OperatorException(place + ": " + message + ".");
  }
}
