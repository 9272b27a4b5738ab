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

  <build>
    <plugins>
      <!-- Generates the enums HexagonOp and Intrinsic from their tables, with the tables' own reader. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>compile-generator</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/javac</executable>
              <arguments>
                <argument>-d</argument>
                <argument>${project.build.directory}/generator</argument>
                <argument>src/build/java/hvx/core/isa/GenerateConstants.java</argument>
                <argument>src/main/java/hvx/core/isa/TableFile.java</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>generate-constants</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-cp</argument>
                <argument>${project.build.directory}/generator</argument>
                <argument>hvx.core.isa.GenerateConstants</argument>
                <argument>src/main/resources/hvx/core/isa</argument>
                <argument>${project.build.directory}/generated-sources/isa</argument>
              </arguments>
              <sourceRoot>${project.build.directory}/generated-sources/isa</sourceRoot>
            </configuration>
          </execution>
          <!-- Checks the types of the rule files. -->
          <execution>
            <id>check-rules</id>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-XX:TieredStopAtLevel=1</argument>
                <argument>-cp</argument>
                <classpath/>
                <argument>hvx.core.rules.RuleChecker</argument>
                <argument>src/main/resources</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
