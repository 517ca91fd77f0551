package org.thriftstore.cql.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.thriftstore.model.RequestException.invalid;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.Batch;
import org.thriftstore.cql.BoundValue;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.cql.Prepared;
import org.thriftstore.cql.QueryOptions;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.UnpreparedException;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Markers;
import org.thriftstore.cql.plan.TimeUuids;
import org.thriftstore.cql.syntax.Statement;
import org.thriftstore.cql.syntax.StatementParser;
import org.thriftstore.cql.syntax.Write;
import org.thriftstore.cql.write.BatchPlan;
import org.thriftstore.cql.write.BoundWrite;
import org.thriftstore.cql.write.WritePlan;
import org.thriftstore.db.Database;
import org.thriftstore.db.Session;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;

/** Runs CQL on the cells of this server's own database. */
public final class LocalEngine implements CqlEngine {
  private static final int ID_BYTES = 16;
  private static final int MAX_MARKERS = 0xFFFF;

  // About what a statement's records and plan take in memory.
  private static final int BYTES_PER_STATEMENT = 2048;
  private static final int BYTES_PER_TOKEN = 100;

  private final Database database;
  private final CqlLimits limits;
  private final StatementParser parser;
  private final TimeUuids timeUuids;
  private final Cache<Bytes, Kept> prepared;

  private record Kept(Planned planned, int bytes) {}

  public LocalEngine(Database database, CqlLimits limits) {
    this.database = database;
    this.limits = limits;
    this.parser = new StatementParser(limits);
    this.timeUuids = new TimeUuids(database.clock());
    // With one segment, a single statement may take up the whole allowance.
    this.prepared =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(limits.preparedCacheBytes())
            .weigher((Bytes id, Kept kept) -> kept.bytes())
            .build();
  }

  @Override
  public Result execute(Session session, String statement, QueryOptions options) {
    return run(session, plan(session, statement, options), options);
  }

  @Override
  public Prepared prepare(Session session, String statement) {
    session.requireLogin();
    String keyspace = session.keyspace();
    StatementParser.Parsed parsed = parser.parse(statement, keyspace);
    if (parsed.markerCount() > MAX_MARKERS) {
      throw invalid(
          "Too many markers(?). %d markers exceed the allowed maximum of %d"
              .formatted(parsed.markerCount(), MAX_MARKERS));
    }
    Planned planned = checkAndPlan(session, parsed.statement());
    long bytes =
        BYTES_PER_STATEMENT
            + 2L * statement.length()
            + (long) BYTES_PER_TOKEN * parsed.tokenCount();
    if (bytes > limits.preparedCacheBytes()) {
      throw invalid(
          "A prepared statement of about %d bytes is over the limit of %d"
              .formatted(bytes, limits.preparedCacheBytes()));
    }
    Bytes id = idOf(keyspace, statement);
    prepared.put(id, new Kept(planned, Ints.saturatedCast(bytes)));
    return new Prepared(
        id, planned.markers(), planned.partitionKeyMarkers(), planned.plan().resultColumns());
  }

  @Override
  public Result executePrepared(Session session, Bytes id, QueryOptions options) {
    return run(session, find(session, id), options);
  }

  @Override
  public Result batch(Session session, Batch batch, QueryOptions options) {
    session.requireLogin();
    List<BoundWrite> writes = new ArrayList<>();
    for (Batch.Entry entry : batch.entries()) {
      Planned planned =
          entry instanceof Batch.TextEntry text
              ? plan(session, text.statement(), options)
              : find(session, ((Batch.PreparedEntry) entry).id());
      if (!(planned.plan() instanceof WritePlan write)) {
        throw invalid(
            "Invalid statement in batch: only UPDATE, INSERT and DELETE statements are allowed.");
      }
      writes.add(write.bind(execution(session, options, planned.inMarkerOrder(entry.values()))));
    }
    List<WritePlan> plans = writes.stream().map(BoundWrite::plan).toList();
    return new BatchPlan(batch.kind(), Write.Using.NOTHING, plans, new Markers())
        .run(writes, execution(session, options, List.of()));
  }

  private Result run(Session session, Planned planned, QueryOptions options) {
    return planned.plan().run(execution(session, options, planned.inMarkerOrder(options.values())));
  }

  private Execution execution(Session session, QueryOptions options, List<BoundValue> values) {
    return new Execution(session, options, values, timeUuids, limits, Map.of());
  }

  private Planned plan(Session session, String statement, QueryOptions options) {
    session.requireLogin();
    return checkAndPlan(
        session, parser.parse(statement, session.keyspace(), options.memory()).statement());
  }

  private static Planned checkAndPlan(Session session, Statement statement) {
    StatementAccess.check(session, statement);
    return Planner.plan(statement, session);
  }

  @SuppressWarnings("ReferenceEquality") // The catalog is one object until it changes.
  private Planned find(Session session, Bytes id) {
    session.requireLogin();
    Kept kept = prepared.getIfPresent(id);
    if (kept == null) {
      throw new UnpreparedException(id);
    }
    StatementAccess.check(session, kept.planned().statement());
    if (kept.planned().catalog() == database.catalog()) {
      return kept.planned();
    }
    Planned fresh = planAgain(session, kept.planned());
    if (fresh == null) {
      prepared.asMap().remove(id, kept);
      throw new UnpreparedException(id);
    }
    prepared.asMap().replace(id, kept, new Kept(fresh, kept.bytes()));
    return fresh;
  }

  /** Null if a table of the statement was dropped, or its columns changed. */
  private static @Nullable Planned planAgain(Session session, Planned old) {
    try {
      Planned fresh = Planner.plan(old.statement(), session);
      return fresh.looksLike(old) ? fresh : null;
    } catch (RequestException e) {
      // The client learns the reason when it prepares the statement again.
      return null;
    }
  }

  /** A digest that nobody can make collide, since all users share the prepared statements. */
  private static Bytes idOf(@Nullable String keyspace, String statement) {
    String scope = Objects.requireNonNullElse(keyspace, "");
    byte[] digest =
        Hashing.sha256()
            .newHasher()
            .putInt(scope.length())
            .putString(scope + statement, UTF_8)
            .hash()
            .asBytes();
    return Bytes.wrap(digest, 0, ID_BYTES);
  }
}
