<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.samovar</groupId>
    <artifactId>samovar-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>samovar-plugins</artifactId>
  <packaging>pom</packaging>
  <description>The built-in steps and job entries, one bundle for each family, and the libraries that they share.</description>

  <!-- In alphabetical order. -->
  <modules>
    <module>condition-library</module>
    <module>database</module>
    <module>database-library</module>
    <module>fields</module>
    <module>file-entries</module>
    <module>file-schemes</module>
    <module>files-library</module>
    <module>flow</module>
    <module>folders</module>
    <module>formula</module>
    <module>http</module>
    <module>java</module>
    <module>java-compiler</module>
    <module>javascript</module>
    <module>jobs</module>
    <module>json</module>
    <module>kettle-api</module>
    <module>log-tables</module>
    <module>mail</module>
    <module>sets</module>
    <module>spreadsheets</module>
    <module>strings-library</module>
    <module>text</module>
    <module>text-files</module>
    <module>transfers</module>
    <module>xml</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>dev.samovar</groupId>
      <artifactId>samovar-plugin-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
