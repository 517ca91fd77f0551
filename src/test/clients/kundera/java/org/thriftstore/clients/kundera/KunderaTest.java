package org.thriftstore.clients.kundera;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.List;
import javax.persistence.EntityManager;
import javax.persistence.EntityManagerFactory;
import javax.persistence.Persistence;
import javax.persistence.Query;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Kundera makes the schema, and then works through Thrift and CQL. */
class KunderaTest {
  private static EntityManagerFactory factory;
  private static EntityManager entities;

  @BeforeAll
  static void makeTheSchema() {
    factory = Persistence.createEntityManagerFactory("shop");
    entities = factory.createEntityManager();
    save(new Customer("ann", "leeds", 41));
    save(new Customer("bob", "york", 35));
  }

  @AfterAll
  static void close() {
    entities.close();
    factory.close();
  }

  private static void save(Object entity) {
    entities.persist(entity);
    entities.clear();
  }

  private static List<String> logins(Query query) {
    List<?> found = query.getResultList();
    return found.stream().map(customer -> ((Customer) customer).login).collect(toList());
  }

  @Test
  void findsAndRemovesAnEntity() {
    save(new Customer("cat", "bath", 29));
    Customer found = entities.find(Customer.class, "cat");
    assertEquals(29, found.age);
    entities.remove(found);
    entities.clear();
    assertNull(entities.find(Customer.class, "cat"));
  }

  @Test
  void queriesByAnIndex() {
    assertEquals(
        singletonList("ann"),
        logins(entities.createQuery("SELECT c FROM Customer c WHERE c.town = 'leeds'")));
  }

  @Test
  void runsANativeQuery() {
    assertEquals(
        singletonList("bob"),
        logins(
            entities.createNativeQuery(
                "SELECT * FROM \"Customers\" WHERE town = 'york'", Customer.class)));
  }

  @Test
  void addsToACounter() {
    save(new PageHits("home", 3));
    save(new PageHits("home", 4));
    assertEquals(7, entities.find(PageHits.class, "home").hits);
  }
}
