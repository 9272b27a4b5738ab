<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own that uses the toolkit's libraries. Run 'mvn install' in the toolkit, then 'mvn test' here. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>kernels</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <hvx.version>0.1.0</hvx.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>hvx</groupId>
      <artifactId>hvx-align</artifactId>
      <version>${hvx.version}</version>
    </dependency>
    <dependency>
      <groupId>hvx</groupId>
      <artifactId>hvx-codegen</artifactId>
      <version>${hvx.version}</version>
    </dependency>
    <dependency>
      <groupId>hvx</groupId>
      <artifactId>hvx-sim</artifactId>
      <version>${hvx.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.13.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.3</version>
      </plugin>
    </plugins>
  </build>
</project>
