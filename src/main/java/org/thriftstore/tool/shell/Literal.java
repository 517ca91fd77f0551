package org.thriftstore.tool.shell;

import org.jspecify.annotations.Nullable;

/**
 * A key, name or value as it was written.
 *
 * @param function the conversion around it, such as the {@code long} of {@code long(42)}
 */
record Literal(String text, @Nullable String function) {}
