/** Comparators and validators, with Cassandra's names, orders and checks. */
@NullMarked
package org.thriftstore.model.types;

import org.jspecify.annotations.NullMarked;
