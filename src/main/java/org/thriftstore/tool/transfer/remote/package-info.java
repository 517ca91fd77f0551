/** Reads and writes a server's schema and cells, in bounded batches. */
@NullMarked
package org.thriftstore.tool.transfer.remote;

import org.jspecify.annotations.NullMarked;
