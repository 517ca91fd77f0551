<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.thriftstore.clients</groupId>
    <artifactId>clients</artifactId>
    <version>1</version>
  </parent>
  <artifactId>driver</artifactId>

  <!-- The same tests run on the DataStax Java drivers 1.0, 2.0 and 2.1, which speak versions 1, 2
       and 3 of the native protocol: mvn test -Dnative.port=9042 -Ddriver.version=1.0.5 -->
  <properties>
    <driver.version>2.1.10.3</driver.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.datastax.cassandra</groupId>
      <artifactId>cassandra-driver-core</artifactId>
      <version>${driver.version}</version>
    </dependency>
    <!-- The drivers' own Snappy has no build for ARM. -->
    <dependency>
      <groupId>org.xerial.snappy</groupId>
      <artifactId>snappy-java</artifactId>
      <version>1.1.10.4</version>
    </dependency>
    <dependency>
      <groupId>net.jpountz.lz4</groupId>
      <artifactId>lz4</artifactId>
      <version>1.2.0</version>
    </dependency>
  </dependencies>

  <build>
    <!-- The drivers are alike in source, but not once it is compiled. -->
    <testOutputDirectory>${project.build.directory}/classes-${driver.version}</testOutputDirectory>
  </build>
</project>
