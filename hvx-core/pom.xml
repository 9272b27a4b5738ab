<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>hvx</groupId>
    <artifactId>hvx-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>hvx-core</artifactId>
  <description>LLVM IR and its analyses; the Hexagon instruction table and the assembler</description>

  <dependencies>
    <dependency>
      <groupId>org.eclipse.collections</groupId>
      <artifactId>eclipse-collections-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.collections</groupId>
      <artifactId>eclipse-collections</artifactId>
    </dependency>
    <dependency>
      <groupId>hvx</groupId>
      <artifactId>hvx-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
