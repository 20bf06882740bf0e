<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.samovar</groupId>
    <artifactId>samovar-plugins</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>samovar-file-schemes</artifactId>
  <description>File names that reach into zip and gzip files.</description>

  <dependencies>
    <dependency>
      <groupId>dev.samovar</groupId>
      <artifactId>samovar-files-library</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
