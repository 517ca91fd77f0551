/** Moves schema and data between Thrift servers, and between a server and a file. */
@NullMarked
package org.thriftstore.tool.transfer;

import org.jspecify.annotations.NullMarked;
