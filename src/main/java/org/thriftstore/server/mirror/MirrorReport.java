package org.thriftstore.server.mirror;

import java.util.List;
import org.thriftstore.server.monitor.Status;

/**
 * A mirror's status, for whoever may write its directory.
 *
 * @param obstacles why the next stage is not safe
 * @param differences the latest, with their keys
 * @param leftWithOld the tables that the old cluster answers for until the finish
 */
public record MirrorReport(
    Status.Mirroring figures,
    List<String> obstacles,
    List<String> differences,
    List<String> leftWithOld) {}
