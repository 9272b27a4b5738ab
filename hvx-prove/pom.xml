<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>hvx</groupId>
    <artifactId>hvx-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>hvx-prove</artifactId>
  <description>Proofs that code does what its source does</description>

  <dependencies>
    <dependency>
      <groupId>hvx</groupId>
      <artifactId>hvx-core</artifactId>
    </dependency>
    <dependency>
      <groupId>hvx</groupId>
      <artifactId>hvx-sim</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.aqua</groupId>
      <artifactId>z3-turnkey</artifactId>
      <version>4.14.1</version>
    </dependency>
    <dependency>
      <groupId>hvx</groupId>
      <artifactId>hvx-codegen</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>hvx</groupId>
      <artifactId>hvx-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
