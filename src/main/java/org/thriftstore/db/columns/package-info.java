/** Thrift's data model, free of its wire format: columns and super columns laid out as cells. */
@NullMarked
package org.thriftstore.db.columns;

import org.jspecify.annotations.NullMarked;
