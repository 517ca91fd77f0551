package org.thriftstore.server.mirror.calls;

import java.util.function.UnaryOperator;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.cql.engine.LocalEngine;
import org.thriftstore.db.Database;
import org.thriftstore.db.access.AllowAll;
import org.thriftstore.db.system.SystemTables;
import org.thriftstore.protocol.net.Peer;
import org.thriftstore.protocol.thrift.ThriftService;
import org.thriftstore.protocol.thrift.modern.CqlCalls;
import org.thriftstore.protocol.thrift.modern.PreparedNumbers;
import org.thriftstore.protocol.thrift.modern.QueryText;
import org.thriftstore.protocol.thrift.transport.Handler;
import org.thriftstore.protocol.thrift.transport.Service;
import org.thriftstore.server.mirror.repair.Caretaker;
import org.thriftstore.server.mirror.repair.SchemaFollower;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.store.Store;

/** What a mirror's Thrift port serves. */
public final class MirrorService implements Service, AutoCloseable {
  final MirrorParts parts;
  final SchemaFollower schema;
  final Caretaker caretaker;
  final Service ours;
  final Service rehearsals;
  final Applier applier;
  final ReadComparer comparer;
  final QueryText queryText;
  final PreparedNumbers<ClientStatement> cql3Statements;
  final PreparedNumbers<ClientStatement> oldStatements;

  /**
   * Puts itself in front of our own service.
   *
   * @param engines gives what runs clients' CQL, given the engine that works on cells
   */
  public MirrorService(
      MirrorParts parts,
      SchemaFollower schema,
      Caretaker caretaker,
      Service ours,
      UnaryOperator<CqlEngine> engines,
      CqlLimits limits) {
    this.parts = parts;
    this.schema = schema;
    this.caretaker = caretaker;
    this.ours = ours;
    Database database = parts.database();
    Store reading =
        new RehearsalStore(
            database.store(),
            (table, key, level) -> {
              throw Intent.toRead(table, key, level);
            });
    rehearsals = uncheckedService(database, reading, cells -> cells, limits);
    applier = new Applier(parts);
    comparer =
        new ReadComparer(
            parts, caretaker, store -> uncheckedService(database, store, engines, limits));
    queryText = new QueryText(limits.maxStatementBytes());
    cql3Statements = new PreparedNumbers<>(limits.preparedCacheBytes());
    oldStatements = new PreparedNumbers<>(limits.preparedCacheBytes());
  }

  /** It asks for no login, so it may give a client no data. */
  private static Service uncheckedService(
      Database real, Store store, UnaryOperator<CqlEngine> engines, CqlLimits limits) {
    Database database =
        new Database(store, new AllowAll(), real.clock(), real.settings(), SystemTables::all);
    CqlEngine cql = engines.apply(new LocalEngine(database, limits));
    return new ThriftService(database, null, new CqlCalls(cql, real.clock(), limits)::addTo);
  }

  public void start() {
    applier.start();
    comparer.start();
  }

  @Override
  public Handler connect(Peer peer) {
    return new MirroredClient(this, peer);
  }

  @Override
  public void close() {
    comparer.close();
    applier.close();
  }
}
