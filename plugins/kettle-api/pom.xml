<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.samovar</groupId>
    <artifactId>samovar-plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>samovar-kettle-api</artifactId>
  <description>The org.pentaho.di types that users' code imports, as views over the plugin API.</description>

  <dependencies>
    <dependency>
      <groupId>dev.samovar</groupId>
      <artifactId>samovar-database-library</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>commons-lang</groupId>
      <artifactId>commons-lang</artifactId>
      <version>2.6</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-vfs2</artifactId>
      <version>2.10.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
