package org.thriftstore.protocol.thrift.wire;

import com.google.common.base.Strings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.thrift.protocol.TType;

/** As much of a file in thrift/ as the tests need. */
record Idl(
    Map<String, Map<String, Integer>> enums,
    Map<String, List<Field>> structs,
    Map<String, Method> methods) {
  record Field(int id, boolean required, String type, String name, String defaultValue) {}

  record Method(String returns, List<Field> arguments, List<Field> exceptions) {}

  private static final String TYPE = "(\\w+(?:<[\\w<>,]+>)?)";
  private static final Pattern BLOCK =
      Pattern.compile("(enum|struct|exception|service) (\\w+) \\{([^}]*)}");
  private static final Pattern CONSTANT = Pattern.compile("(\\w+) = (\\d+)");
  private static final Pattern FIELD =
      Pattern.compile("(\\d+): (required |optional )?" + TYPE + " (\\w+)(?: = ([^,\\s]+))?");
  private static final Pattern METHOD =
      Pattern.compile(TYPE + " (\\w+)\\(([^)]*)\\)(?:\\s+throws \\(([^)]*)\\))?");

  static Idl of(Generation generation) throws IOException {
    String text =
        Files.readString(Path.of("thrift", generation.label() + ".thrift"))
            .replaceAll("//.*", "")
            .replace(", ", ",");
    Idl idl = new Idl(new HashMap<>(), new HashMap<>(), new HashMap<>());
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      String body = block.group(3);
      switch (block.group(1)) {
        case "enum" ->
            idl.enums.put(
                block.group(2),
                CONSTANT
                    .matcher(body)
                    .results()
                    .collect(
                        Collectors.toMap(
                            found -> found.group(1), found -> Integer.valueOf(found.group(2)))));
        case "service" ->
            METHOD
                .matcher(body)
                .results()
                .forEach(
                    found ->
                        idl.methods.put(
                            found.group(2),
                            new Method(
                                found.group(1),
                                fields(found.group(3)),
                                fields(Strings.nullToEmpty(found.group(4))))));
        default -> idl.structs.put(block.group(2), fields(body));
      }
    }
    return idl;
  }

  private static List<Field> fields(String text) {
    return FIELD
        .matcher(text)
        .results()
        .map(
            found ->
                new Field(
                    Integer.parseInt(found.group(1)),
                    "required ".equals(found.group(2)),
                    found.group(3),
                    found.group(4),
                    found.group(5)))
        .toList();
  }

  byte wireType(String type) {
    return switch (type.replaceFirst("<.*", "")) {
      case "void" -> TType.VOID;
      case "bool" -> TType.BOOL;
      case "i32" -> TType.I32;
      case "i64" -> TType.I64;
      case "double" -> TType.DOUBLE;
      case "string", "binary" -> TType.STRING;
      case "list" -> TType.LIST;
      case "set" -> TType.SET;
      case "map" -> TType.MAP;
      default -> enums.containsKey(type) ? TType.I32 : TType.STRUCT;
    };
  }
}
