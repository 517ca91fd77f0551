package org.thriftstore.server;

import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.engine.LocalEngine;
import org.thriftstore.cql.roles.PasswordAuthenticator;
import org.thriftstore.db.Database;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.db.access.AllowAll;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Engine;
import org.thriftstore.server.config.Logins;
import org.thriftstore.server.takeover.TakeoverFolder;

/** Connects a configuration's logins with what serves them. */
public final class Users {
  private Users() {}

  static AccessPolicy policyOf(@Nullable Logins logins) {
    if (logins instanceof Logins.InTables tables) {
      return new PasswordAuthenticator(tables.checksGrants());
    }
    return logins instanceof Logins.InFiles files ? files.open() : new AllowAll();
  }

  /** Refuses what a start would, as far as that can be told without opening the data. */
  public static void check(Configuration configuration) {
    policyOf(configuration.logins());
    if (configuration.logins() instanceof Logins.InTables tables
        && configuration.engine() instanceof Engine.Embedded embedded
        && embedded.dataDirectories().stream().noneMatch(Files::exists)
        && TakeoverFolder.finished(embedded).isEmpty()) {
      throw tables.noUsers();
    }
  }

  /** Makes a superuser in a stopped server's data, or gives one that exists a new password. */
  public static void setSuperuser(
      Configuration configuration, Clock clock, String name, String password) {
    if (!(configuration.logins() instanceof Logins.InTables tables)) {
      throw new OperatorException(
          configuration.source()
              + " does not name PasswordAuthenticator, so it would have no use for the user.");
    }
    if (name.isEmpty() || password.isEmpty()) {
      throw new OperatorException("A superuser needs a name and a password. Add --password.");
    }
    if (configuration.engine() instanceof Engine.Cluster) {
      throw new OperatorException(
          "A gateway's users are the cluster's roles. Make them with cqlsh.");
    }
    PasswordAuthenticator users = new PasswordAuthenticator(tables.checksGrants());
    try (Backend backend = Backend.open(configuration, clock)) {
      Database database =
          new Database(backend.store(), users, clock, configuration.node(), List::of);
      backend.openUsers(users, database, new LocalEngine(database, configuration.limits().cql()));
      users.setSuperuser(name, password);
    }
  }
}
