package org.thriftstore.cql.roles;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionFormat;

/** Keeps roles in system_auth, in the tables that Cassandra has had since 2.2. */
final class RoleTables {
  static final String KEYSPACE = "system_auth";

  private static final List<String> DEFINITIONS =
      List.of(
          "roles (role text PRIMARY KEY, can_login boolean, is_superuser boolean, member_of set<text>, salted_hash text)",
          "role_members (role text, member text, PRIMARY KEY (role, member))",
          "role_permissions (role text, resource text, permissions set<text>, PRIMARY KEY (role, resource))",
          "resource_role_permissons_index (resource text, role text, PRIMARY KEY (resource, role))");

  private final RoleQueries queries;

  RoleTables(RoleQueries queries) {
    this.queries = queries;
  }

  void createIfAbsent() {
    queries.run(
        "CREATE KEYSPACE IF NOT EXISTS system_auth WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}",
        List.of());
    DEFINITIONS.forEach(
        it -> queries.run("CREATE TABLE IF NOT EXISTS system_auth." + it, List.of()));
  }

  Roles read() {
    Map<String, Role> roles = new HashMap<>();
    for (Fields row : select("role, can_login, is_superuser, salted_hash, member_of", "roles")) {
      roles.put(
          row.text(0),
          new Role(row.text(0), row.flag(1), row.flag(2), row.optionalText(3), row.texts(4)));
    }
    return new Roles(roles, readGrants("role", "role_permissions"));
  }

  /**
   * Moves what the tables of 1.2 to 2.1 hold into today's, and drops them. While one is there it is
   * the one that counts, as in Cassandra, so a crash only means that this is done again.
   */
  void convertOldTables(Set<String> tables) {
    Roles before = read();
    Map<String, Role> roles = new HashMap<>(before.byName());
    if (tables.contains("users")) {
      roles.clear();
      for (Fields row : select("name, super", "users")) {
        Role converted = before.byName().get(row.text(0));
        roles.put(
            row.text(0),
            new Role(
                row.text(0),
                true,
                row.flag(1),
                converted == null ? null : converted.passwordHash(),
                Set.of()));
      }
    }
    if (tables.contains("credentials")) {
      Map<String, @Nullable String> hashes = new HashMap<>();
      select("username, salted_hash", "credentials")
          .forEach(row -> hashes.put(row.text(0), row.optionalText(1)));
      roles.replaceAll(
          (name, it) ->
              new Role(name, it.canLogin(), it.isSuperuser(), hashes.get(name), it.memberOf()));
    }
    Set<Grant> grants =
        tables.contains("permissions")
            ? Sets.filter(
                readGrants("username", "permissions"),
                it -> it.resource().grantable().contains(it.permission()))
            : before.grants();
    write(before, new Roles(roles, grants));
    for (String table : List.of("users", "credentials", "permissions")) {
      if (tables.contains(table)) {
        queries.run("DROP TABLE system_auth." + table, List.of());
      }
    }
  }

  /** Writes the difference, all or none of it. */
  void write(Roles before, Roles after) {
    Writes writes = new Writes();
    for (String name : Sets.union(before.byName().keySet(), after.byName().keySet())) {
      writeRole(name, before.byName().get(name), after.byName().get(name), writes);
    }
    Map<List<String>, Set<String>> old = rowsOf(before.grants());
    Map<List<String>, Set<String>> now = rowsOf(after.grants());
    for (List<String> row : Sets.union(old.keySet(), now.keySet())) {
      Set<String> permissions = now.get(row);
      Bytes role = Bytes.utf8(row.get(0));
      Bytes resource = Bytes.utf8(row.get(1));
      if (permissions == null) {
        writes.add(
            "DELETE FROM system_auth.role_permissions WHERE role = ? AND resource = ?",
            role,
            resource);
        writes.add(
            "DELETE FROM system_auth.resource_role_permissons_index WHERE role = ? AND resource = ?",
            role,
            resource);
      } else if (!permissions.equals(old.get(row))) {
        writes.add(
            "INSERT INTO system_auth.role_permissions (role, resource, permissions) VALUES (?, ?, ?)",
            role,
            resource,
            pack(permissions));
        writes.add(
            "INSERT INTO system_auth.resource_role_permissons_index (role, resource) VALUES (?, ?)",
            role,
            resource);
      }
    }
    if (writes.values.isEmpty()) {
      return;
    }
    queries.run("BEGIN BATCH " + writes.cql + "APPLY BATCH", writes.values);
    if (!read().isSameAs(after)) {
      throw new RequestException(
          RequestException.Kind.OUTCOME_UNKNOWN,
          "The change did not take full effect, as rows of system_auth have timestamps in the future");
    }
  }

  private static void writeRole(
      String name, @Nullable Role old, @Nullable Role now, Writes writes) {
    Bytes key = Bytes.utf8(name);
    if (now == null) {
      writes.add("DELETE FROM system_auth.roles WHERE role = ?", key);
    } else if (!now.equals(old)) {
      writes.add(
          "INSERT INTO system_auth.roles (role, can_login, is_superuser, salted_hash, member_of) VALUES (?, ?, ?, ?, ?)",
          key,
          flag(now.canLogin()),
          flag(now.isSuperuser()),
          now.passwordHash() == null ? null : Bytes.utf8(now.passwordHash()),
          pack(now.memberOf()));
    }
    Set<String> had = old == null ? Set.of() : old.memberOf();
    Set<String> has = now == null ? Set.of() : now.memberOf();
    for (String group : Sets.symmetricDifference(had, has)) {
      writes.add(
          has.contains(group)
              ? "INSERT INTO system_auth.role_members (role, member) VALUES (?, ?)"
              : "DELETE FROM system_auth.role_members WHERE role = ? AND member = ?",
          Bytes.utf8(group),
          key);
    }
  }

  static Bytes flag(boolean value) {
    return Types.BOOLEAN.parse(Boolean.toString(value));
  }

  private static Bytes pack(Set<String> texts) {
    return CollectionFormat.NATIVE.pack(texts.stream().map(Bytes::utf8).toList(), 1);
  }

  private static Map<List<String>, Set<String>> rowsOf(Set<Grant> grants) {
    return grants.stream()
        .collect(
            groupingBy(
                it -> List.of(it.role(), it.resource().name()),
                mapping(it -> it.permission().cqlName(), toSet())));
  }

  /** A permission of a later release opens nothing here. */
  private Set<Grant> readGrants(String roleColumn, String table) {
    Set<Grant> grants = new HashSet<>();
    for (Fields row : select(roleColumn + ", resource, permissions", table)) {
      for (String name : row.texts(2)) {
        Permission.ofCqlName(name)
            .ifPresent(it -> grants.add(new Grant(row.text(0), new Resource(row.text(1)), it)));
      }
    }
    return grants;
  }

  private List<Fields> select(String columns, String table) {
    return queries.run("SELECT " + columns + " FROM system_auth." + table, List.of()).stream()
        .map(Fields::new)
        .toList();
  }

  private record Fields(List<@Nullable Bytes> values) {
    @Nullable String optionalText(int column) {
      Bytes value = values.get(column);
      return value == null ? null : value.toUtf8();
    }

    String text(int column) {
      return Objects.requireNonNull(optionalText(column));
    }

    boolean flag(int column) {
      Bytes value = values.get(column);
      return value != null && Boolean.parseBoolean(Types.BOOLEAN.format(value));
    }

    Set<String> texts(int column) {
      Bytes value = values.get(column);
      return value == null
          ? Set.of()
          : CollectionFormat.NATIVE.unpack(value, 1).stream().map(Bytes::toUtf8).collect(toSet());
    }
  }

  private static final class Writes {
    final StringBuilder cql = new StringBuilder();
    final List<@Nullable Bytes> values = new ArrayList<>();

    void add(String statement, @Nullable Bytes... bound) {
      cql.append(statement).append("; ");
      values.addAll(Arrays.asList(bound));
    }
  }
}
