<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.samovar</groupId>
    <artifactId>samovar-plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>samovar-formula</artifactId>
  <description>The Formula step, with Kettle's dialect of OpenFormula.</description>

  <dependencies>
    <dependency>
      <groupId>dev.samovar</groupId>
      <artifactId>samovar-kettle-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
