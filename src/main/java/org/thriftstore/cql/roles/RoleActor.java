package org.thriftstore.cql.roles;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import org.thriftstore.cql.roles.RoleStatement.RoleName;
import org.thriftstore.db.Database;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Keyspace;

/**
 * A user who runs a statement on roles, with the checks that those statements share.
 *
 * @param checksGrants if not, managing roles is left to superusers
 */
record RoleActor(String name, Roles roles, Database database, boolean checksGrants) {
  boolean isSuperuser() {
    return roles.isSuperuser(name);
  }

  boolean holds(Permission permission, Resource resource) {
    return checksGrants ? roles.allows(name, permission, resource) : isSuperuser();
  }

  void require(Permission permission, Resource resource) {
    if (!holds(permission, resource)) {
      throw denied(
          resource.isAmongRoles()
              ? "User "
                  + name
                  + " does not have sufficient privileges to perform the requested operation"
              : "User %s has no %s permission on %s or any of its parents"
                  .formatted(name, permission.cqlName(), resource));
    }
  }

  void requireSuperuser(String action) {
    if (!isSuperuser()) {
      throw denied("Only superusers " + action);
    }
  }

  void requireGrants(String operation) {
    if (!checksGrants) {
      throw invalid(operation + " operation is not supported by AllowAllAuthorizer");
    }
  }

  Role existing(RoleName role) {
    Role found = roles.byName().get(role.in(roles));
    if (found == null) {
      throw invalid("Role " + role.in(roles) + " doesn't exist");
    }
    return found;
  }

  void requireExisting(Resource resource) {
    List<String> path = resource.path();
    if (!path.isEmpty()
        && !(resource.isAmongRoles()
            ? roles.byName().containsKey(path.get(0))
            : isInSchema(path))) {
      throw invalid("Resource " + resource + " doesn't exist");
    }
  }

  private boolean isInSchema(List<String> path) {
    Keyspace keyspace = database.findKeyspace(path.get(0));
    return keyspace != null && (path.size() == 1 || keyspace.tables().containsKey(path.get(1)));
  }

  static RequestException denied(String message) {
    return new RequestException(RequestException.Kind.UNAUTHORIZED, message);
  }
}
