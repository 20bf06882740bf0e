<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.samovar</groupId>
    <artifactId>samovar-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>samovar-plugin-api</artifactId>
  <description>The contract for steps and job entries, batches, value conversion and the test kit.</description>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- -Dbaseline=VERSION fails the build if a package has changed more since that release than its version says. -->
      <id>baseline</id>
      <activation>
        <property>
          <name>baseline</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>biz.aQute.bnd</groupId>
            <artifactId>bnd-baseline-maven-plugin</artifactId>
            <version>7.3.0</version>
            <configuration>
              <base>
                <version>${baseline}</version>
              </base>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>baseline</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
