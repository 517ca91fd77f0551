package org.thriftstore.cql.roles;

import static org.thriftstore.cql.roles.RoleActor.denied;
import static org.thriftstore.model.RequestException.invalid;

import com.google.common.collect.Sets;
import java.util.Objects;
import java.util.Set;
import org.thriftstore.cql.roles.RoleStatement.Settings;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.RequestException;

/** Works out what a statement makes of the roles, under the rules of Cassandra 2.2. */
final class RoleChanges {
  private final RoleActor actor;
  private final Roles roles;

  RoleChanges(RoleActor actor) {
    this.actor = actor;
    this.roles = actor.roles();
  }

  Roles apply(RoleStatement statement) {
    if (statement instanceof RoleStatement.Create create) {
      return create(create);
    } else if (statement instanceof RoleStatement.Alter alter) {
      return alter(alter);
    } else if (statement instanceof RoleStatement.Drop drop) {
      return drop(drop);
    } else if (statement instanceof RoleStatement.SetMember membership) {
      return setMember(membership);
    }
    return setPermissions((RoleStatement.SetPermissions) statement);
  }

  private Roles create(RoleStatement.Create create) {
    actor.require(Permission.CREATE, Resource.ALL_ROLES);
    if (Boolean.TRUE.equals(create.settings().isSuperuser())) {
      actor.requireSuperuser("can create a role with superuser status");
    }
    String name = create.role().in(roles);
    if (name.isEmpty()) {
      throw invalid("Role name can't be an empty string");
    }
    if (roles.byName().containsKey(name)) {
      if (create.ifNotExists()) {
        return roles;
      }
      throw invalid(name + " already exists");
    }
    Roles made =
        roles
            .without(name)
            .with(changed(new Role(name, false, false, null, Set.of()), create.settings()));
    Resource resource = Resource.ofRole(name);
    return actor.checksGrants()
        ? made.granting(Grant.ofEach(actor.name(), resource, resource.grantable()))
        : made;
  }

  private Roles alter(RoleStatement.Alter alter) {
    Settings settings = alter.settings();
    String name = alter.role().in(roles);
    if (settings.isSuperuser() != null) {
      if (roles.heldBy(actor.name()).contains(name)) {
        throw denied(
            "You aren't allowed to alter your own superuser status or that of a role granted to you");
      }
      actor.requireSuperuser("are allowed to alter superuser status");
    }
    if (!name.equals(actor.name())) {
      actor.require(Permission.ALTER, Resource.ofRole(name));
      if (roles.isSuperuser(name)) {
        actor.requireSuperuser("can alter a role with superuser status");
      }
    } else if (settings.canLogin() != null && !actor.isSuperuser()) {
      throw denied("You aren't allowed to alter LOGIN");
    }
    if (settings.equals(new Settings(null, null, null))) {
      throw invalid("ALTER [ROLE|USER] can't be empty");
    }
    return roles.with(changed(actor.existing(alter.role()), settings));
  }

  private static Role changed(Role role, Settings settings) {
    return new Role(
        role.name(),
        Objects.requireNonNullElse(settings.canLogin(), role.canLogin()),
        Objects.requireNonNullElse(settings.isSuperuser(), role.isSuperuser()),
        settings.password() == null
            ? role.passwordHash()
            : PasswordHashes.hash(settings.password()),
        role.memberOf());
  }

  private Roles drop(RoleStatement.Drop drop) {
    String name = drop.role().in(roles);
    actor.require(Permission.DROP, Resource.ofRole(name));
    if (roles.isSuperuser(name)) {
      actor.requireSuperuser("can drop a role with superuser status");
    }
    if (name.equals(actor.name())) {
      throw invalid("Cannot DROP primary role for current login");
    }
    return roles.without(drop.ifExists() ? name : actor.existing(drop.role()).name());
  }

  private Roles setMember(RoleStatement.SetMember change) {
    actor.require(Permission.AUTHORIZE, Resource.ofRole(change.role().in(roles)));
    String role = actor.existing(change.role()).name();
    Role member = actor.existing(change.member());
    if (!change.grants()) {
      if (!member.memberOf().contains(role)) {
        throw invalid(member + " is not a member of " + role);
      }
      return roles.with(member.withMemberOf(Sets.difference(member.memberOf(), Set.of(role))));
    }
    if (roles.heldBy(member.name()).contains(role)) {
      throw invalid(member + " is a member of " + role);
    }
    if (roles.heldBy(role).contains(member.name())) {
      throw invalid(role + " is a member of " + member);
    }
    return roles.with(member.withMemberOf(Sets.union(member.memberOf(), Set.of(role))));
  }

  private Roles setPermissions(RoleStatement.SetPermissions change) {
    actor.requireGrants(change.grants() ? "GRANT" : "REVOKE");
    Resource resource = change.subject().in(roles);
    Set<Permission> permissions = Sets.intersection(change.permissions(), resource.grantable());
    if (permissions.isEmpty()) {
      throw new RequestException(
          RequestException.Kind.SYNTAX,
          "Resource " + resource + " does not support any of the requested permissions");
    }
    actor.require(Permission.AUTHORIZE, resource);
    permissions.forEach(permission -> actor.require(permission, resource));
    if (resource.isWithin(Resource.ofData(RoleTables.KEYSPACE, null))) {
      actor.requireSuperuser("can change who has access to " + RoleTables.KEYSPACE);
    }
    actor.requireExisting(resource);
    Set<Grant> grants = Grant.ofEach(actor.existing(change.role()).name(), resource, permissions);
    return change.grants() ? roles.granting(grants) : roles.revoking(grants::contains);
  }
}
