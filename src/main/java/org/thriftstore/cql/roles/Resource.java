package org.thriftstore.cql.roles;

import com.google.common.base.Splitter;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.access.Permission;

/**
 * What a permission is granted on.
 *
 * @param name as Cassandra stores it, such as {@code data/Shop/Orders} or {@code roles/ann}
 */
record Resource(String name) {
  static final Resource ALL_KEYSPACES = new Resource("data");
  static final Resource ALL_ROLES = new Resource("roles");

  static Resource ofData(String keyspace, @Nullable String table) {
    return new Resource("data/" + keyspace + (table == null ? "" : "/" + table));
  }

  static Resource ofRole(String role) {
    return new Resource("roles/" + role);
  }

  /** The keyspace and then the table, or the role; nothing for a root. */
  List<String> path() {
    List<String> parts = Splitter.on('/').limit(isAmongRoles() ? 2 : 3).splitToList(name);
    return parts.subList(1, parts.size());
  }

  boolean isAmongRoles() {
    return isWithin(ALL_ROLES);
  }

  boolean isWithin(Resource other) {
    return name.equals(other.name) || name.startsWith(other.name + "/");
  }

  /** Whether a grant on this applies to the other. Cassandra 4.1 added ALL TABLES IN KEYSPACE. */
  boolean covers(Resource other) {
    if (name.endsWith("/*") && !isAmongRoles()) {
      return other.name.startsWith(name.substring(0, name.length() - 1));
    }
    // A role's name may hold slashes, and yet nothing lies within a role.
    return (isAmongRoles() && !equals(ALL_ROLES)) ? equals(other) : other.isWithin(this);
  }

  Set<Permission> grantable() {
    Set<Permission> permissions =
        EnumSet.of(Permission.ALTER, Permission.DROP, Permission.AUTHORIZE);
    if (!isAmongRoles()) {
      permissions.addAll(List.of(Permission.READ, Permission.WRITE));
    } else if (path().isEmpty()) {
      permissions.add(Permission.DESCRIBE);
    }
    if (path().size() < (isAmongRoles() ? 1 : 2)) {
      permissions.add(Permission.CREATE);
    }
    return permissions;
  }

  /** As Cassandra shows it. */
  @Override
  public String toString() {
    List<String> path = path();
    if (isAmongRoles()) {
      return path.isEmpty() ? "<all roles>" : "<role " + path.get(0) + ">";
    }
    if (!isWithin(ALL_KEYSPACES)) {
      return "<" + name + ">";
    }
    return switch (path.size()) {
      case 0 -> "<all keyspaces>";
      case 1 -> "<keyspace " + path.get(0) + ">";
      default -> "<table " + String.join(".", path) + ">";
    };
  }
}
