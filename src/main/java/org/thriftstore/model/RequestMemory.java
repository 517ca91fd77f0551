package org.thriftstore.model;

/** What pays for the memory of one request, out of an amount that all connections share. */
public interface RequestMemory {
  /** For a caller that shares memory with nobody. */
  RequestMemory UNBOUNDED =
      new RequestMemory() {
        @Override
        public void take(long bytes) {}

        @Override
        public long headroomBytes() {
          return Long.MAX_VALUE;
        }
      };

  /** Called before that much memory is used. It may wait, or refuse the request. */
  void take(long bytes);

  /** How much more the request could take. */
  long headroomBytes();
}
