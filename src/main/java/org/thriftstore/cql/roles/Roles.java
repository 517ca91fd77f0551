package org.thriftstore.cql.roles;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Sets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.thriftstore.db.access.Permission;

/** Every role and grant at one moment. */
final class Roles {
  /** What a role has, itself or through the roles that were granted to it. */
  private record Rights(Set<String> roles, boolean isSuperuser, List<Grant> grants) {}

  private static final Rights NO_RIGHTS = new Rights(Set.of(), false, List.of());

  private final Map<String, Role> byName;
  private final Set<Grant> grants;
  private final Map<String, Rights> rights = new ConcurrentHashMap<>();

  Roles(Map<String, Role> byName, Set<Grant> grants) {
    this.byName = ImmutableSortedMap.copyOf(byName);
    this.grants = Set.copyOf(grants);
  }

  Map<String, Role> byName() {
    return byName;
  }

  Set<Grant> grants() {
    return grants;
  }

  /** The role itself, and all that it has been granted, however indirectly. */
  Set<String> heldBy(String role) {
    return rightsOf(role).roles();
  }

  boolean isSuperuser(String role) {
    return rightsOf(role).isSuperuser();
  }

  boolean anyGrant(String role, Predicate<Grant> test) {
    return rightsOf(role).grants().stream().anyMatch(test);
  }

  boolean allows(String role, Permission permission, Resource resource) {
    return isSuperuser(role)
        || anyGrant(role, it -> it.permission() == permission && it.resource().covers(resource));
  }

  Roles with(Role role) {
    Map<String, Role> changed = new HashMap<>(byName);
    changed.put(role.name(), role);
    return new Roles(changed, grants);
  }

  /** Also without every trace of it, so that a later role of that name inherits nothing. */
  Roles without(String name) {
    Map<String, Role> changed = new HashMap<>(byName);
    changed.remove(name);
    changed.replaceAll((key, it) -> it.withMemberOf(Sets.difference(it.memberOf(), Set.of(name))));
    return new Roles(changed, grants)
        .revoking(it -> it.role().equals(name) || it.resource().equals(Resource.ofRole(name)));
  }

  Roles granting(Set<Grant> more) {
    return new Roles(byName, Sets.union(grants, more));
  }

  Roles revoking(Predicate<Grant> test) {
    return new Roles(byName, Sets.filter(grants, it -> !test.test(it)));
  }

  boolean isSameAs(Roles other) {
    return byName.equals(other.byName) && grants.equals(other.grants);
  }

  private Rights rightsOf(String role) {
    return byName.containsKey(role) ? rights.computeIfAbsent(role, this::gather) : NO_RIGHTS;
  }

  private Rights gather(String name) {
    Set<String> held = new TreeSet<>();
    boolean isSuperuser = false;
    Deque<String> waiting = new ArrayDeque<>(List.of(name));
    while (!waiting.isEmpty()) {
      Role role = byName.get(waiting.pop());
      if (role != null && held.add(role.name())) {
        isSuperuser |= role.isSuperuser();
        waiting.addAll(role.memberOf());
      }
    }
    return new Rights(
        held, isSuperuser, grants.stream().filter(it -> held.contains(it.role())).toList());
  }
}
