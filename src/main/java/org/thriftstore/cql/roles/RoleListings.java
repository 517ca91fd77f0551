package org.thriftstore.cql.roles;

import static org.thriftstore.cql.roles.RoleActor.denied;
import static org.thriftstore.cql.roles.RoleTables.flag;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.roles.RoleStatement.RoleName;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionFormat;

/** Answers the LIST statements with the columns of Cassandra 2.2. */
final class RoleListings {
  private final RoleActor actor;
  private final Roles roles;
  private final CollectionFormat format;

  RoleListings(RoleActor actor, CollectionFormat format) {
    this.actor = actor;
    this.roles = actor.roles();
    this.format = format;
  }

  Result listRoles(RoleStatement.ListRoles list) {
    boolean seesAll = !actor.checksGrants() || actor.holds(Permission.DESCRIBE, Resource.ALL_ROLES);
    Set<String> names = roles.byName().keySet();
    if (list.of() != null || !seesAll) {
      String of = list.of() == null ? actor.name() : list.of().in(roles);
      if (!seesAll && !roles.heldBy(actor.name()).contains(of)) {
        throw denied("You are not authorized to view roles granted to " + of);
      }
      Role role = actor.existing(new RoleName(of, false));
      names = list.recursive() ? roles.heldBy(of) : Sets.union(Set.of(of), role.memberOf());
    }
    List<List<@Nullable Bytes>> rows = new ArrayList<>();
    for (Role role : roles.byName().values()) {
      Bytes name = Bytes.utf8(role.name());
      if (!names.contains(role.name())) {
        continue;
      }
      if (!list.onlyUsers()) {
        rows.add(
            List.of(
                name, flag(role.isSuperuser()), flag(role.canLogin()), format.pack(List.of(), 2)));
      } else if (role.canLogin()) {
        rows.add(List.of(name, flag(roles.isSuperuser(role.name()))));
      }
    }
    return list.onlyUsers()
        ? result(rows, "users", ImmutableMap.of("name", Types.UTF8, "super", Types.BOOLEAN))
        : result(
            rows,
            "roles",
            ImmutableMap.of(
                "role",
                Types.UTF8,
                "super",
                Types.BOOLEAN,
                "login",
                Types.BOOLEAN,
                "options",
                TypeParser.parse("MapType(UTF8Type,UTF8Type)")));
  }

  Result listPermissions(RoleStatement.ListPermissions list) {
    actor.requireGrants("LIST PERMISSIONS");
    String of = list.of() == null ? null : list.of().in(roles);
    if (!actor.isSuperuser() && (of == null || !roles.heldBy(actor.name()).contains(of))) {
      throw denied(
          "You are not authorized to view %s's permissions"
              .formatted(of == null ? "everyone" : of));
    }
    Stream<Grant> grants =
        roles.grants().stream().filter(it -> list.permissions().contains(it.permission()));
    if (list.of() != null) {
      Set<String> held = roles.heldBy(actor.existing(list.of()).name());
      grants = grants.filter(it -> held.contains(it.role()));
    }
    if (list.subject() != null) {
      Resource resource = list.subject().in(roles);
      actor.requireExisting(resource);
      grants =
          grants.filter(
              it ->
                  list.recursive()
                      ? it.resource().covers(resource)
                      : it.resource().equals(resource));
    }
    return result(
        grants
            .sorted(
                Comparator.comparing(Grant::role)
                    .thenComparing(it -> it.resource().name())
                    .thenComparing(Grant::permission))
            .map(RoleListings::rowOf)
            .toList(),
        "permissions",
        Maps.toMap(List.of("role", "username", "resource", "permission"), name -> Types.UTF8));
  }

  private static List<@Nullable Bytes> rowOf(Grant grant) {
    Bytes role = Bytes.utf8(grant.role());
    return List.of(
        role,
        role,
        Bytes.utf8(grant.resource().toString()),
        Bytes.utf8(grant.permission().cqlName()));
  }

  private static Result result(
      List<List<@Nullable Bytes>> rows, String table, Map<String, DataType> columns) {
    List<ColumnSpec> specs = new ArrayList<>();
    columns.forEach(
        (name, type) -> specs.add(new ColumnSpec(RoleTables.KEYSPACE, table, name, type)));
    return rows.isEmpty() ? Result.DONE : new Result.Rows(specs, rows, null);
  }
}
