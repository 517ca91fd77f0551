package org.thriftstore.server.mirror.state;

import com.google.common.net.HostAndPort;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.transfer.TableSelection;

/**
 * What to mirror, and how.
 *
 * @param nodes of the old cluster
 * @param options its TLS is for every connection, and its credentials only for the mirror's own
 * @param level of the mirror's own reads and writes, on both sides
 * @param columnsPerSecond the bound on the backfill and the full comparison
 * @param settleTime how long a write with an unknown outcome may take to land
 */
public record MirrorSettings(
    List<HostAndPort> nodes,
    ClientOptions options,
    Path directory,
    TableSelection selection,
    ConsistencyLevel level,
    int columnsPerSecond,
    Duration settleTime) {}
