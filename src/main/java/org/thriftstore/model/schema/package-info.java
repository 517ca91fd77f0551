/** Immutable definitions of keyspaces, tables, columns and indexes. */
@NullMarked
package org.thriftstore.model.schema;

import org.jspecify.annotations.NullMarked;
