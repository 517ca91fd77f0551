/** Programs that work on any Thrift server, as its clients. */
@NullMarked
package org.thriftstore.tool;

import org.jspecify.annotations.NullMarked;
