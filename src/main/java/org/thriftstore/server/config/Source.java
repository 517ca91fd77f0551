package org.thriftstore.server.config;

import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;

/**
 * Where a configuration comes from.
 *
 * @param name the file, as messages call it
 * @param directory where the files that it names are looked for
 * @param isYaml whether it is a cassandra.yaml, and not a storage-conf.xml
 * @param variables gives the system property or environment variable of a name
 */
record Source(
    String name, Path directory, boolean isYaml, Function<String, @Nullable String> variables) {
  OperatorException refusal(int line, String message) {
    return new OperatorException(place(line) + ": " + message);
  }

  String place(int line) {
    return name + ", line " + line;
  }
}
