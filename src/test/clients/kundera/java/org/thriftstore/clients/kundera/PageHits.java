package org.thriftstore.clients.kundera;

import com.impetus.kundera.index.Index;
import com.impetus.kundera.index.IndexCollection;
import javax.persistence.Column;
import javax.persistence.Entity;
import javax.persistence.Id;
import javax.persistence.Table;

/** A counter family, on which Kundera declares a KEYS index. */
@Entity
@Table(name = "PageHits", schema = "Kundera@shop")
@IndexCollection(columns = @Index(name = "hits"))
public class PageHits {
  @Id String page;
  @Column int hits;

  public PageHits() {}

  PageHits(String page, int hits) {
    this.page = page;
    this.hits = hits;
  }
}
