/** A remote server's schema as a client learns it, with the CQL tables that Thrift hides. */
@NullMarked
package org.thriftstore.tool.client.schema;

import org.jspecify.annotations.NullMarked;
