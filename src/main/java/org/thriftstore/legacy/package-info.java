/** Reads the files of Apache Cassandra 0.6 to 3.11, so that their data can be taken over. */
@NullMarked
package org.thriftstore.legacy;

import org.jspecify.annotations.NullMarked;
