package org.thriftstore.embed;

import com.google.common.base.CharMatcher;
import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.config.ConfigurationFile;

/**
 * A script or a configuration, wherever it came from.
 *
 * @param directory where the files that it names are looked for
 */
record Input(String name, Path directory, Bytes content) {
  private static final Path WORKING_DIRECTORY = Path.of("");

  static Input ofText(String name, String text) {
    return new Input(name, WORKING_DIRECTORY, Bytes.utf8(text));
  }

  static Input ofFile(Path file) {
    try {
      return new Input(
          file.toString(),
          file.toAbsolutePath().resolveSibling(""),
          Bytes.wrap(Files.readAllBytes(file)));
    } catch (IOException e) {
      throw new OperatorException("Cannot read " + file + ": " + e, e);
    }
  }

  static Input ofResource(String name) {
    try {
      URL url = Resources.getResource(CharMatcher.is('/').trimLeadingFrom(name));
      return url.getProtocol().equals("file")
          ? ofFile(Path.of(url.toURI()))
          : new Input(name, WORKING_DIRECTORY, Bytes.wrap(Resources.toByteArray(url)));
    } catch (IOException | URISyntaxException | IllegalArgumentException e) {
      throw new OperatorException(
          "Cannot read " + name + " from the class path: " + e.getMessage(), e);
    }
  }

  ConfigurationFile asConfiguration() {
    return ConfigurationFile.of(name, directory, content.toArray());
  }

  String text() {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(content.asBuffer()).toString();
    } catch (CharacterCodingException e) {
      throw new OperatorException(name + " is not UTF-8 text. Save it as UTF-8.", e);
    }
  }
}
