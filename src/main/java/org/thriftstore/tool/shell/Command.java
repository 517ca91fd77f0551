package org.thriftstore.tool.shell;

import java.util.function.Consumer;

/**
 * A kind of cassandra-cli statement.
 *
 * @param keywords the words that start it
 * @param syntax what follows them, as {@code help} shows it
 * @param action reads the rest of the statement, and only then acts
 */
record Command(String keywords, String syntax, String example, Consumer<CliWords> action) {}
