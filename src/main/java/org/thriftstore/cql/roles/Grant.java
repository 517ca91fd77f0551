package org.thriftstore.cql.roles;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import org.thriftstore.db.access.Permission;

/** One permission of one role. */
record Grant(String role, Resource resource, Permission permission) {
  static Set<Grant> ofEach(String role, Resource resource, Set<Permission> permissions) {
    return permissions.stream().map(it -> new Grant(role, resource, it)).collect(toSet());
  }
}
