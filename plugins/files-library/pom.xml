<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.samovar</groupId>
    <artifactId>samovar-plugins</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>samovar-files-library</artifactId>
  <description>What the steps and job entries that work on files share: selection, names, encodings and compression.</description>
</project>
