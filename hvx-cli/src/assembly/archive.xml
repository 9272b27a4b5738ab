<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>../hvx</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>target/hvx.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <!-- The launcher runs commands on this to learn which classes they load. -->
    <file>
      <source>../hvx-testkit/src/main/resources/hvx/testkit/kernels/align/hvx_add_saturate.ll</source>
      <outputDirectory>lib</outputDirectory>
      <destName>sample.ll</destName>
    </file>
    <file>
      <source>target/completion.bash</source>
      <outputDirectory>share/bash-completion/completions</outputDirectory>
      <destName>hvx</destName>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE*</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
        <exclude>**/build/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
