package org.thriftstore.server.mirror.calls;

import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;

/**
 * A statement that a client has prepared, with all that either side needs to prepare it again.
 *
 * @param keyspace the one in which its names are read, or null if that is the one in use at each
 *     run
 */
record ClientStatement(Call<CqlPreparedResult> prepare, @Nullable String keyspace, CqlGist gist) {}
