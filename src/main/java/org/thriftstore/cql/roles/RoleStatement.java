package org.thriftstore.cql.roles;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.access.Permission;

/** A parsed statement on users, roles or permissions. */
sealed interface RoleStatement {
  /**
   * A role as a statement spells it.
   *
   * @param isFolded whether Cassandra 2.2 reads it in lower case, which 2.1 did not
   */
  record RoleName(String text, boolean isFolded) {
    /** The lower-case name, unless only the name as written exists. */
    String in(Roles roles) {
      String folded = isFolded ? text.toLowerCase(Locale.ROOT) : text;
      return !roles.byName().containsKey(folded) && roles.byName().containsKey(text)
          ? text
          : folded;
    }
  }

  /** What CREATE or ALTER sets. Whatever is null was not named. */
  record Settings(
      @Nullable String password, @Nullable Boolean canLogin, @Nullable Boolean isSuperuser) {
    @Override
    public String toString() {
      return "a role's settings";
    }
  }

  /** What follows ON: a role, or else the resource. */
  record Subject(Resource resource, @Nullable RoleName role) {
    Resource in(Roles roles) {
      return role == null ? resource : Resource.ofRole(role.in(roles));
    }
  }

  /** {@code CREATE USER} or {@code ROLE}. */
  record Create(RoleName role, boolean ifNotExists, Settings settings) implements RoleStatement {}

  /** {@code ALTER USER} or {@code ROLE}. */
  record Alter(RoleName role, Settings settings) implements RoleStatement {}

  /** {@code DROP USER} or {@code ROLE}. */
  record Drop(RoleName role, boolean ifExists) implements RoleStatement {}

  /** {@code GRANT} or {@code REVOKE} of a role. */
  record SetMember(boolean grants, RoleName role, RoleName member) implements RoleStatement {}

  /** {@code GRANT} or {@code REVOKE} of permissions. */
  record SetPermissions(boolean grants, Set<Permission> permissions, Subject subject, RoleName role)
      implements RoleStatement {}

  /** {@code LIST USERS} or {@code ROLES}. */
  record ListRoles(boolean onlyUsers, @Nullable RoleName of, boolean recursive)
      implements RoleStatement {}

  /** {@code LIST} of permissions. */
  record ListPermissions(
      Set<Permission> permissions,
      @Nullable Subject subject,
      @Nullable RoleName of,
      boolean recursive)
      implements RoleStatement {}
}
