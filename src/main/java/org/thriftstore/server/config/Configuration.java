package org.thriftstore.server.config;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.NodeSettings;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.schema.Keyspace;

/**
 * Everything that a server needs to start.
 *
 * @param source the file, as messages call it
 * @param isSample whether it is the file that is used when none is named
 * @param thriftApiVersion what describe_version answers, or null to suit each connection
 * @param partitioner null if the file names none
 * @param tls null for plain connections
 * @param logins null if everyone is let in
 * @param slowCallThreshold calls that take longer are logged; zero logs none
 */
public record Configuration(
    String source,
    boolean isSample,
    NodeSettings node,
    @Nullable String thriftApiVersion,
    @Nullable Partitioner partitioner,
    List<Keyspace> keyspaces,
    Engine engine,
    Ports ports,
    @Nullable ClientTls tls,
    @Nullable Logins logins,
    ClientLimits limits,
    Duration slowCallThreshold,
    List<UnusedSetting> unused) {}
