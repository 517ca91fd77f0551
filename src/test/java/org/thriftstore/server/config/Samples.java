package org.thriftstore.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Map;
import org.thriftstore.model.OperatorException;

/** Reads configuration text, with known variables. */
final class Samples {
  static final Path DIRECTORY = Path.of("/etc/app");

  private Samples() {}

  static Configuration read(String xml) {
    return read(xml.getBytes(UTF_8), new Overrides(), Map.of());
  }

  static Configuration read(byte[] xml, Overrides overrides, Map<String, String> variables) {
    return ConfigurationFile.of("app.xml", DIRECTORY, xml).read(overrides, variables::get);
  }

  /** The settings start on line 2. */
  static String storage(String settings) {
    return "<Storage>\n" + settings + "\n</Storage>";
  }

  static Configuration settings(String settings) {
    return read(storage(settings));
  }

  static Configuration settings(String settings, Overrides overrides) {
    return read(storage(settings).getBytes(UTF_8), overrides, Map.of());
  }

  static void assertRefused(String xml, int line, String words) {
    String message = assertThrows(OperatorException.class, () -> read(xml)).getMessage();
    assertTrue(message.startsWith("app.xml, line " + line + ": "), message);
    assertTrue(message.contains(words), message);
  }
}
