/** The types of single values: text, numbers, times and UUIDs. */
@NullMarked
package org.thriftstore.model.types.scalar;

import org.jspecify.annotations.NullMarked;
