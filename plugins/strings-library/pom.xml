<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.samovar</groupId>
    <artifactId>samovar-plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>samovar-strings-library</artifactId>
  <description>The text functions that Calculator and the text steps share: case, escaping, distance and sound.</description>

  <dependencies>
    <dependency>
      <groupId>commons-codec</groupId>
      <artifactId>commons-codec</artifactId>
      <!-- Kettle's version. Later ones give other Metaphone codes than those that users have stored. -->
      <version>1.15</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
      <version>1.15.0</version>
    </dependency>
  </dependencies>
</project>
