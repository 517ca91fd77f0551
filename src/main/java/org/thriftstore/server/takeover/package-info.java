/**
 * Takes over the files of stopped Cassandra nodes: at a server's first start, or by {@code adopt}.
 */
@NullMarked
package org.thriftstore.server.takeover;

import org.jspecify.annotations.NullMarked;
