package org.thriftstore.server.config;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.access.PasswordMode;

/** Reads the authenticator, and what goes with it. */
final class LoginsReader {
  private static final String PACKAGE = "org.apache.cassandra.auth.";

  private LoginsReader() {}

  /** Null if everyone is let in. */
  static @Nullable Logins read(Element storage, Source source) {
    Optional<Element> authenticator = storage.setting("Authenticator");
    String kind = kindOf(authenticator, "Authenticator", List.of("Simple", "Password", "AllowAll"));
    String rights = "AllowAll";
    // Cassandra 1.2 renamed the setting and its classes.
    for (String name : List.of("Authority", "Authorizer")) {
      Optional<Element> setting = storage.setting(name);
      String named = kindOf(setting, "Authorizer", List.of("Simple", "Cassandra", "AllowAll"));
      if (!named.equals("AllowAll")) {
        String needed = named.equals("Simple") ? "Simple" : "Password";
        if (!kind.equals(needed)) {
          throw setting
              .orElseThrow()
              .wrongValue("It needs Authenticator to be " + needed + "Authenticator.");
        }
        rights = named;
      }
    }
    if (kind.equals("Password")) {
      kindOf(storage.setting("RoleManager"), "RoleManager", List.of("Cassandra"));
      return new Logins.InTables(rights.equals("Cassandra"), authenticator.orElseThrow().place());
    }
    if (!kind.equals("Simple")) {
      return null;
    }
    String mode = source.variables().apply(PasswordMode.PROPERTY);
    // Until 0.7, which brought cassandra.yaml, the authenticator itself read access.properties.
    boolean checksRights = rights.equals("Simple") || !source.isYaml();
    return new Logins.InFiles(
        file(source, "passwd.properties"),
        checksRights ? file(source, "access.properties") : null,
        mode == null ? PasswordMode.PLAIN : PasswordMode.parse(mode));
  }

  /** The class's name without its package and suffix. The last of the kinds is the default. */
  private static String kindOf(Optional<Element> setting, String suffix, List<String> kinds) {
    if (setting.isEmpty()) {
      return kinds.get(kinds.size() - 1);
    }
    String name = setting.get().text().replaceFirst("Authority$", "Authorizer");
    for (String kind : kinds) {
      if (name.equals(kind + suffix) || name.equals(PACKAGE + kind + suffix)) {
        return kind;
      }
    }
    throw setting
        .get()
        .wrongValue(
            "No class is loaded by name, and ignoring this one would let everyone in. Use "
                + String.join(" or ", Lists.transform(kinds, kind -> kind + suffix))
                + ".");
  }

  private static Path file(Source source, String name) {
    String named = source.variables().apply(name);
    return named == null ? source.directory().resolve(name) : Path.of(named);
  }
}
