package org.thriftstore.protocol.thrift.modern;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.BoundValue;
import org.thriftstore.cql.CollectionFormat;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.cql.Prepared;
import org.thriftstore.cql.QueryOptions;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.UnpreparedException;
import org.thriftstore.cql.syntax.MissingFeature;
import org.thriftstore.db.Session;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.net.MemoryBudget;
import org.thriftstore.protocol.thrift.transport.Reply;
import org.thriftstore.protocol.thrift.transport.Routes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlMetadata;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlResultType;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;

/** The Thrift calls that carry CQL3. */
public final class CqlCalls {
  private static final int MAX_PREPARED_IDS = 100_000;
  private static final int INFLATE_CHUNK_BYTES = 8192;
  private static final String NAME_TYPE = "UTF8Type";
  private static final Bytes GZIP_MAGIC = Bytes.fromHex("1f8b");
  private static final Pattern VERSION = Pattern.compile("(\\d+)\\.\\d+\\.\\d+([-+][.\\w-]+)?");

  private final CqlEngine engine;
  private final CqlLimits limits;

  /** The engine's id of each statement, by the number that Thrift knows it by. */
  private final Cache<Integer, Bytes> preparedIds =
      CacheBuilder.newBuilder().maximumSize(MAX_PREPARED_IDS).build();

  public CqlCalls(CqlEngine engine, CqlLimits limits) {
    this.engine = engine;
    this.limits = limits;
  }

  public void addTo(Routes<Session> routes) {
    routes
        .streaming(ModernCall.ExecuteCql3Query.class, this::execute)
        .streaming(ModernCall.PrepareCql3Query.class, this::prepare)
        .streaming(ModernCall.ExecutePreparedCql3Query.class, this::executePrepared)
        .running(ModernCall.SetCqlVersion.class, (session, call) -> checkVersion(call.version()));
  }

  private void execute(Session session, ModernCall.ExecuteCql3Query call, Reply reply) {
    session.requireLogin();
    String statement = text(call.query(), call.compression(), reply.memory());
    QueryOptions options = options(List.of(), call.consistency(), reply);
    reply.value(call, toThrift(engine.execute(session, statement, options)));
  }

  private void prepare(Session session, ModernCall.PrepareCql3Query call, Reply reply) {
    session.requireLogin();
    String statement = text(call.query(), call.compression(), reply.memory());
    Prepared prepared = engine.prepare(session, statement);
    // Cassandra's own number, which is the same on every server and after a restart. Where two
    // statements have the same one, the later takes the next that is free.
    int number = (Objects.requireNonNullElse(session.keyspace(), "") + statement).hashCode();
    while (!prepared
        .id()
        .equals(preparedIds.asMap().computeIfAbsent(number, free -> prepared.id()))) {
      number++;
    }
    List<ColumnSpec> markers = prepared.markers();
    reply.value(
        call,
        new CqlPreparedResult(
            number,
            markers.size(),
            Lists.transform(markers, MarkerText::type),
            Lists.transform(markers, MarkerText::name)));
  }

  private void executePrepared(
      Session session, ModernCall.ExecutePreparedCql3Query call, Reply reply) {
    session.requireLogin();
    Bytes id = preparedIds.getIfPresent(call.itemId());
    if (id == null) {
      throw unprepared(call.itemId());
    }
    try {
      QueryOptions options = options(call.values(), call.consistency(), reply);
      reply.value(call, toThrift(engine.executePrepared(session, id, options)));
    } catch (UnpreparedException e) {
      throw unprepared(call.itemId());
    }
  }

  private static RequestException unprepared(int number) {
    return invalid(
        ("Prepared query with ID %d not found (the server has restarted, its table has changed, or"
                + " it made room for others); prepare it again")
            .formatted(number));
  }

  private static void checkVersion(String version) {
    Matcher parts = VERSION.matcher(version);
    if (!parts.matches()) {
      throw invalid("Invalid version value: " + version + " (it has the form 3.0.0)");
    }
    if (parts.group(1).equals("2")) {
      throw MissingFeature.CQL2.refusal();
    }
    if (!version.matches("3\\.([01]\\.\\d+|2\\.[01])([-+].*)?") || version.equals("3.0.0-beta1")) {
      throw invalid(
          "Provided version %s is not supported by this server (supported: 3.0.0 to %s)"
              .formatted(version, CqlEngine.CQL_VERSION));
    }
  }

  private String text(Bytes query, Compression compression, RequestMemory memory) {
    Bytes plain = compression == Compression.GZIP ? inflate(query, memory) : query;
    if (plain.length() > limits.maxStatementBytes()) {
      throw invalid("The statement is over the limit of " + limits.maxStatementBytes() + " bytes");
    }
    Types.UTF8.validate(plain);
    return plain.toUtf8();
  }

  /** What Thrift calls GZIP is a zlib stream. One that is really gzip is read too. */
  private Bytes inflate(Bytes packed, RequestMemory memory) {
    InputStream source = new ByteArrayInputStream(packed.array(), packed.offset(), packed.length());
    try (InputStream in =
        packed.startsWith(GZIP_MAGIC)
            ? new GZIPInputStream(source)
            : new InflaterInputStream(source)) {
      BytesBuilder plain = new BytesBuilder();
      byte[] chunk = new byte[INFLATE_CHUNK_BYTES];
      for (int count;
          plain.length() <= limits.maxStatementBytes() && (count = in.read(chunk)) >= 0; ) {
        memory.take((long) MemoryBudget.COPIES_OF_DECODED_BYTES * count);
        plain.add(chunk, 0, count);
      }
      return Bytes.wrap(plain.array(), 0, plain.length());
    } catch (IOException e) {
      throw invalid("Error deflating query string: " + e.getMessage());
    }
  }

  private static QueryOptions options(List<Bytes> values, ConsistencyLevel level, Reply reply) {
    return QueryOptions.unpaged(
            values.stream().map(BoundValue::of).toList(),
            level.consistency(),
            CollectionFormat.THRIFT)
        .paidFrom(reply.memory());
  }

  private static CqlResult toThrift(Result result) {
    if (!(result instanceof Result.Rows rows)) {
      return new CqlResult(CqlResultType.VOID, null, null, null);
    }
    List<Bytes> names = new ArrayList<>();
    Map<Bytes, String> nameTypes = new LinkedHashMap<>();
    Map<Bytes, String> valueTypes = new LinkedHashMap<>();
    for (ColumnSpec column : rows.columns()) {
      Bytes name = Bytes.utf8(column.name());
      names.add(name);
      nameTypes.put(name, NAME_TYPE);
      valueTypes.put(name, column.type().unreversed().className());
    }
    return new CqlResult(
        CqlResultType.ROWS,
        Lists.transform(rows.rows(), values -> row(names, values)),
        null,
        new CqlMetadata(nameTypes, valueTypes, NAME_TYPE, NAME_TYPE));
  }

  private static CqlRow row(List<Bytes> names, List<@Nullable Bytes> values) {
    List<Column> columns = new ArrayList<>(names.size());
    for (Bytes name : names) {
      columns.add(new Column(name, values.get(columns.size()), null, null));
    }
    return new CqlRow(Bytes.EMPTY, columns);
  }
}
