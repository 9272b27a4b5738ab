<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>hvx</groupId>
    <artifactId>hvx-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>hvx-sim</artifactId>
  <description>The Hexagon simulator, the reference IR interpreter and the equivalence check</description>

  <properties>
    <!-- The last tier of the simulator needs the optimizing compiler. -->
    <test.jit>-XX:TieredStopAtLevel=4</test.jit>
  </properties>

  <dependencies>
    <dependency>
      <groupId>hvx</groupId>
      <artifactId>hvx-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <dependency>
      <groupId>hvx</groupId>
      <artifactId>hvx-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
