<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.portolan</groupId>
    <artifactId>portolan-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>portolan-spark</artifactId>
  <description>The sitemap format of Apache Spark, for sites that are too large for one machine.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.portolan</groupId>
      <artifactId>portolan-protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.portolan</groupId>
      <artifactId>portolan-protocol</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <!-- What a build makes of the same rows is the expected result. -->
      <groupId>dev.portolan</groupId>
      <artifactId>portolan-builder</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- A real HDFS. Its version is that of Spark's Hadoop. -->
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-minicluster</artifactId>
      <version>3.5.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- One jar with our classes alone, so that none can clash with Spark's. Writing needs no XML parser. -->
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/portolan-spark.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>dev.portolan:portolan-protocol</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>dev.portolan:portolan-protocol</artifact>
                  <includes>
                    <include>dev/**</include>
                  </includes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>localhost</SPARK_LOCAL_HOSTNAME>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <!-- The cluster's test runs the finished jar. -->
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.6</version>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
