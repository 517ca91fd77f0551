<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.thriftstore.clients</groupId>
    <artifactId>clients</artifactId>
    <version>1</version>
  </parent>
  <artifactId>kundera</artifactId>

  <properties>
    <thrift.port>9160</thrift.port>
    <!-- Kundera reads the entities' classes, and its Javassist knows no later format. -->
    <maven.compiler.release>8</maven.compiler.release>
    <argLine>
      --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.reflect=ALL-UNNAMED
      --add-opens=java.base/java.text=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED
      --add-opens=java.desktop/java.awt.font=ALL-UNNAMED
    </argLine>
  </properties>

  <dependencies>
    <!-- In 2.13 to 2.16 the schema manager connects to port 9160 whatever it is told. -->
    <dependency>
      <groupId>com.impetus.kundera.client</groupId>
      <artifactId>kundera-cassandra</artifactId>
      <version>3.12</version>
      <exclusions>
        <exclusion>
          <groupId>junit</groupId>
          <artifactId>junit</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <testResources>
      <!-- This puts the port into persistence.xml. -->
      <testResource>
        <directory>resources</directory>
        <filtering>true</filtering>
      </testResource>
    </testResources>
  </build>
</project>
