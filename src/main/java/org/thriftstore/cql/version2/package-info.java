/** Runs CQL2 on Thrift's data model, and rewrites the CQL3 of Cassandra 1.1. */
@NullMarked
package org.thriftstore.cql.version2;

import org.jspecify.annotations.NullMarked;
