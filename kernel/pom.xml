<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.samovar</groupId>
    <artifactId>samovar-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>samovar-kernel-parent</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>core</module>
    <module>server</module>
  </modules>
</project>
