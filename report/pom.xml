<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.portolan</groupId>
    <artifactId>portolan-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>portolan-report</artifactId>
  <description>The site as a search engine sees it.</description>

  <dependencies>
    <dependency>
      <groupId>dev.portolan</groupId>
      <artifactId>portolan-builder</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.portolan</groupId>
      <artifactId>portolan-search</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.portolan</groupId>
      <artifactId>portolan-protocol</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>dev.portolan</groupId>
      <artifactId>portolan-builder</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The modules above this one share its test helpers. -->
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
