package org.thriftstore.cql.roles;

import com.google.common.collect.ImmutableSortedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A user, or a group of grants that users can be given.
 *
 * @param passwordHash by bcrypt; without one, nobody logs in as this role
 * @param memberOf the roles that have been granted to it
 */
record Role(
    String name,
    boolean canLogin,
    boolean isSuperuser,
    @Nullable String passwordHash,
    Set<String> memberOf) {
  Role {
    memberOf = ImmutableSortedSet.copyOf(memberOf);
  }

  Role withMemberOf(Set<String> roles) {
    return new Role(name, canLogin, isSuperuser, passwordHash, roles);
  }

  @Override
  public String toString() {
    return name;
  }
}
