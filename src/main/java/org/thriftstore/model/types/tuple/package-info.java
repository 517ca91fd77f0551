/** CQL's tuples and user types. */
@NullMarked
package org.thriftstore.model.types.tuple;

import org.jspecify.annotations.NullMarked;
