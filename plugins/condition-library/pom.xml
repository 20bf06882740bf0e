<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.samovar</groupId>
    <artifactId>samovar-plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>samovar-condition-library</artifactId>
  <description>Kettle's condition tree, as Filter rows and Join rows use it.</description>
</project>
