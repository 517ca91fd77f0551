package org.thriftstore.server.config;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file of keys or certificates, for TLS. */
public record Keystore(Path file, String password) {
  static @Nullable Keystore read(Element storage, Source source, String name) {
    Optional<Element> file = storage.setting(name);
    Optional<Element> password = storage.setting(name + "Password");
    if (file.isEmpty() && password.isPresent()) {
      throw password
          .get()
          .refusal("there is a %sPassword but no %s. Give both, or neither.".formatted(name, name));
    }
    return file.map(
            path ->
                new Keystore(
                    source.directory().resolve(path.path()),
                    password.map(Element::text).orElse("")))
        .orElse(null);
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
