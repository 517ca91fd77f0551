package org.thriftstore.cql.version2;

import static org.thriftstore.model.RequestException.invalid;

import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.model.schema.Table;

/**
 * Runs CQL2 for a session, under that session's permissions. Every method may be called from any
 * thread, and a refusal is a {@link RequestException}.
 */
public final class Cql2Engine {
  private final CqlLimits limits;
  private final Cql2Constants constants;

  public Cql2Engine(Clock clock, CqlLimits limits) {
    this.limits = limits;
    this.constants = new Cql2Constants(clock);
  }

  public Cql2Statement parse(String text, RequestMemory memory) {
    return Cql2Parser.parse(text, limits, memory);
  }

  /** Returns the rows of a SELECT, and null for any other statement. */
  public @Nullable Cql2Rows execute(
      Session session, Cql2Statement statement, List<Bytes> values, RequestMemory memory) {
    session.requireLogin();
    if (values.size() != statement.markerCount()) {
      throw invalid(
          "there were %d markers(?) in CQL but %d bound variables"
              .formatted(statement.markerCount(), values.size()));
    }
    Cql2Run run = new Cql2Run(session, values, constants, memory, limits.maxResultBytes());
    Cql2Syntax syntax = statement.syntax();
    if (syntax instanceof Cql2Syntax.Query query) {
      return new Cql2Select(run, query).run();
    }
    if (syntax instanceof Cql2Syntax.Modifications writes) {
      Cql2Writes.apply(run, writes);
    } else if (syntax instanceof Cql2Syntax.UseKeyspace use) {
      session.use(use.keyspace());
    } else if (syntax instanceof Cql2Syntax.TruncateTable truncate) {
      Table table = run.open(truncate.table(), Permission.WRITE).definition();
      session.storeOf(table).truncate(table);
    } else {
      new Cql2Definitions(run).run((Cql2Syntax.Define) syntax);
    }
    return null;
  }

  /** Puts the CQL3 of Cassandra 1.1 into the words of later releases. */
  public EarlyCql3.Translated translate(Session session, String text, RequestMemory memory) {
    return new EarlyCql3(session, text, new Lexemes(text, limits, memory), constants).translate();
  }
}
