<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="http://java.sun.com/xml/ns/persistence"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://java.sun.com/xml/ns/persistence http://java.sun.com/xml/ns/persistence/persistence_2_0.xsd"
    version="2.0">
  <persistence-unit name="shop">
    <provider>com.impetus.kundera.KunderaPersistence</provider>
    <class>org.thriftstore.clients.kundera.Customer</class>
    <class>org.thriftstore.clients.kundera.PageHits</class>
    <exclude-unlisted-classes>true</exclude-unlisted-classes>
    <properties>
      <property name="kundera.nodes" value="127.0.0.1"/>
      <property name="kundera.port" value="${thrift.port}"/>
      <property name="kundera.keyspace" value="Kundera"/>
      <property name="kundera.dialect" value="cassandra"/>
      <property name="kundera.ddl.auto.prepare" value="create"/>
      <property name="kundera.client.lookup.class"
          value="com.impetus.client.cassandra.thrift.ThriftClientFactory"/>
      <property name="kundera.client.property" value="families.xml"/>
    </properties>
  </persistence-unit>
</persistence>
