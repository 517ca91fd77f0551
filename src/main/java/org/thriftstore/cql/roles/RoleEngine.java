package org.thriftstore.cql.roles;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.thriftstore.cql.Batch;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.Prepared;
import org.thriftstore.cql.QueryOptions;
import org.thriftstore.cql.Result;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.User;
import org.thriftstore.model.Bytes;

/** Runs the statements on users, roles and permissions, and passes all others on. */
public final class RoleEngine implements CqlEngine {
  private static final int MAX_PREPARED = 100;
  private static final int ID_BYTES = 16;

  private final PasswordAuthenticator users;
  private final CqlEngine others;
  private final Cache<Bytes, RoleStatement> prepared =
      CacheBuilder.newBuilder().maximumSize(MAX_PREPARED).build();

  public RoleEngine(PasswordAuthenticator users, CqlEngine others) {
    this.users = users;
    this.others = others;
  }

  @Override
  public Result execute(Session session, String statement, QueryOptions options) {
    return RoleStatementParser.recognizes(statement)
        ? run(session, parse(session, statement), options)
        : others.execute(session, statement, options);
  }

  @Override
  public Prepared prepare(Session session, String statement) {
    if (!RoleStatementParser.recognizes(statement)) {
      return others.prepare(session, statement);
    }
    Bytes id = Bytes.wrap(DigestUtils.sha256(session.keyspace() + "\0" + statement), 0, ID_BYTES);
    prepared.put(id, parse(session, statement));
    return new Prepared(id, List.of(), List.of(), List.of());
  }

  @Override
  public Result executePrepared(Session session, Bytes id, QueryOptions options) {
    RoleStatement statement = prepared.getIfPresent(id);
    return statement == null
        ? others.executePrepared(session, id, options)
        : run(session, statement, options);
  }

  @Override
  public Result batch(Session session, Batch batch, QueryOptions options) {
    return others.batch(session, batch, options);
  }

  private static RoleStatement parse(Session session, String statement) {
    session.requireLogin();
    return RoleStatementParser.parse(statement, session.keyspace());
  }

  private Result run(Session session, RoleStatement statement, QueryOptions options) {
    if (statement instanceof RoleStatement.ListRoles list) {
      return new RoleListings(actor(session, users.roles()), options.collectionFormat())
          .listRoles(list);
    } else if (statement instanceof RoleStatement.ListPermissions list) {
      return new RoleListings(actor(session, users.roles()), options.collectionFormat())
          .listPermissions(list);
    }
    users.change(roles -> new RoleChanges(actor(session, roles)).apply(statement));
    return Result.DONE;
  }

  private RoleActor actor(Session session, Roles roles) {
    User user = session.requireLogin();
    if (!PasswordAuthenticator.canLogin(roles, user)) {
      throw RoleActor.denied(user.name() + " is not permitted to log in");
    }
    return new RoleActor(user.name(), roles, session.database(), users.checksGrants());
  }
}
