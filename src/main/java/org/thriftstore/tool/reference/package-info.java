/** Runs real Apache Cassandra releases from Maven Central as child processes, to compare with. */
@NullMarked
package org.thriftstore.tool.reference;

import org.jspecify.annotations.NullMarked;
