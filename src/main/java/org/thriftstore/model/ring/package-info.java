/** The partitioners, with Cassandra's exact tokens. */
@NullMarked
package org.thriftstore.model.ring;

import org.jspecify.annotations.NullMarked;
