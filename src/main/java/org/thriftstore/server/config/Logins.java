package org.thriftstore.server.config;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.db.access.PasswordMode;
import org.thriftstore.db.access.SimpleAuthenticator;

/** The files of SimpleAuthenticator. */
public record Logins(Path passwordFile, Path accessFile, PasswordMode passwordMode) {
  private static final String PACKAGE = "org.apache.cassandra.auth.";

  /** Null if everyone is let in. */
  static @Nullable Logins read(Element storage, Source source) {
    boolean required = isSimple(storage.setting("Authenticator"), "Authenticator");
    Optional<Element> authority = storage.setting("Authority", "Authorizer");
    if (isSimple(authority, "Authority") && !required) {
      throw authority.orElseThrow().wrongValue("It needs Authenticator to be SimpleAuthenticator.");
    }
    if (!required) {
      return null;
    }
    String mode = source.variables().apply(PasswordMode.PROPERTY);
    return new Logins(
        file(source, "passwd.properties"),
        file(source, "access.properties"),
        mode == null ? PasswordMode.PLAIN : PasswordMode.parse(mode));
  }

  /** Reads both files, and refuses if either is missing or wrong. */
  public AccessPolicy open() {
    return new SimpleAuthenticator(passwordFile, accessFile, passwordMode);
  }

  private static boolean isSimple(Optional<Element> setting, String kind) {
    String name = setting.map(Element::text).orElse("AllowAll" + kind);
    String shortName = name.startsWith(PACKAGE) ? name.substring(PACKAGE.length()) : name;
    shortName = shortName.replace("Authorizer", "Authority");
    if (!shortName.equals("Simple" + kind) && !shortName.equals("AllowAll" + kind)) {
      throw setting
          .orElseThrow()
          .wrongValue(
              "No class is loaded by name, and ignoring this one would let everyone in. Use Simple%s, or AllowAll%s."
                  .formatted(kind, kind));
    }
    return shortName.startsWith("Simple");
  }

  private static Path file(Source source, String name) {
    String named = source.variables().apply(name);
    return named == null ? source.directory().resolve(name) : Path.of(named);
  }
}
