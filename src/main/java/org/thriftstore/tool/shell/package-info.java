/** Runs the statements of cassandra-cli, and CQL, against a Thrift server. */
@NullMarked
package org.thriftstore.tool.shell;

import org.jspecify.annotations.NullMarked;
