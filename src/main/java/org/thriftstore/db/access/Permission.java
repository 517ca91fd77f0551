package org.thriftstore.db.access;

import java.util.Arrays;
import java.util.Optional;

/** What a user may be allowed, in the order in which Cassandra lists it. */
public enum Permission {
  CREATE,
  ALTER,
  DROP,
  READ,
  WRITE,
  AUTHORIZE,
  DESCRIBE,
  EXECUTE;

  public String cqlName() {
    return switch (this) {
      case READ -> "SELECT";
      case WRITE -> "MODIFY";
      default -> name();
    };
  }

  public static Optional<Permission> ofCqlName(String name) {
    return Arrays.stream(values()).filter(it -> it.cqlName().equals(name)).findFirst();
  }
}
