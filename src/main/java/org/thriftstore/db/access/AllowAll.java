package org.thriftstore.db.access;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets everyone do everything, and accepts any login. */
public final class AllowAll implements AccessPolicy {
  @Override
  public boolean requiresLogin() {
    return false;
  }

  @Override
  public User login(Map<String, String> credentials) {
    return User.ANONYMOUS;
  }

  @Override
  public boolean mayUse(User user, String keyspace) {
    return true;
  }

  @Override
  public boolean allows(User user, Permission permission, String keyspace, @Nullable String table) {
    return true;
  }

  @Override
  public boolean allowsOnKeyspace(User user, Permission permission, String keyspace) {
    return true;
  }
}
