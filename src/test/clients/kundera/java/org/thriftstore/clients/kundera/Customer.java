package org.thriftstore.clients.kundera;

import com.impetus.kundera.index.Index;
import com.impetus.kundera.index.IndexCollection;
import javax.persistence.Column;
import javax.persistence.Entity;
import javax.persistence.Id;
import javax.persistence.Table;

@Entity
@Table(name = "Customers", schema = "Kundera@shop")
@IndexCollection(columns = @Index(name = "town"))
public class Customer {
  @Id String login;
  @Column String town;
  @Column int age;

  public Customer() {}

  Customer(String login, String town, int age) {
    this.login = login;
    this.town = town;
    this.age = age;
  }
}
