/** CQL's sets, lists and maps. */
@NullMarked
package org.thriftstore.model.types.collection;

import org.jspecify.annotations.NullMarked;
