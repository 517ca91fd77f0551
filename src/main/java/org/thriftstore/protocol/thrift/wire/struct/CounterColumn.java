package org.thriftstore.protocol.thrift.wire.struct;

import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A counter's total in a read, and what to add to it in a write. */
public record CounterColumn(@Required(1) Bytes name, @Required(2) long value) {}
