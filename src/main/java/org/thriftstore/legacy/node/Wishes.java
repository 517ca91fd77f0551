package org.thriftstore.legacy.node;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.schema.Keyspace;

/**
 * What the operator has said about some nodes' files.
 *
 * @param partitioner null to take the files' word for it
 * @param declaredSchema for files that store none. It is asked for only then, with the names of the
 *     keyspaces that the files seem to belong to
 * @param excluded see {@link Exclusions}
 * @param needsUsers whether logins will be checked against {@code system_auth}
 * @param acceptsPart whether to go on though these nodes hold only part of a ring's data
 */
public record Wishes(
    @Nullable Partitioner partitioner,
    Function<Set<String>, List<Keyspace>> declaredSchema,
    List<String> excluded,
    boolean needsUsers,
    boolean acceptsPart) {}
