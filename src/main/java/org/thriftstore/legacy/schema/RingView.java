package org.thriftstore.legacy.schema;

import java.util.List;
import java.util.Set;
import org.thriftstore.model.Token;

/**
 * The ring as one node last knew it.
 *
 * @param self has no tokens if the node never joined, or has left
 * @param peers the other nodes that own tokens
 */
public record RingView(Member self, List<Member> peers) {
  /**
   * A node of the ring.
   *
   * @param dataCenter empty before 1.2, which did not record it, as is the rack
   */
  public record Member(String address, Set<Token> tokens, String dataCenter, String rack) {
    /** Leaves out the tokens, of which there may be hundreds. */
    @Override
    public int hashCode() {
      return address.hashCode();
    }
  }
}
