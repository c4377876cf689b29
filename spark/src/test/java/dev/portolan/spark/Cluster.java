package dev.portolan.spark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** Submits a program to a master with executor processes on loopback. They get our code from the one jar alone. */
final class Cluster {
    static final Path JAR = Path.of("target/portolan-spark.jar").toAbsolutePath();

    private Cluster() {}

    /**
     * Runs the program to its end, and returns what it printed.
     *
     * @param home a new folder for Spark's own files
     * @param settings each {@code NAME=VALUE}
     */
    static String submit(Path home, int executors, List<String> settings, Class<?> program, String... arguments)
            throws IOException, InterruptedException {
        Files.createDirectories(home.resolve("jars"));
        String spark = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> new File(entry)
                        .getName()
                        .matches("(?!portolan|woodstox|stax2|jspecify|hadoop-client-minicluster).*\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-cp",
                spark + File.pathSeparator + Path.of("target/test-classes").toAbsolutePath(),
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                "local-cluster[" + executors + ",1,1024]",
                "--jars",
                JAR.toString(),
                "--class",
                program.getName()));
        // The spark-submit script gives the JVM these.
        command.addAll(1, List.of(JavaModuleOptions.defaultModuleOptionArray()));
        Stream.concat(
                        Stream.of(
                                "spark.executor.extraClassPath=" + spark,
                                "spark.ui.enabled=false",
                                "spark.cores.max=" + executors,
                                "spark.scheduler.minRegisteredResourcesRatio=1"),
                        settings.stream())
                .forEach(setting -> command.addAll(List.of("--conf", setting)));
        command.add("spark-internal");
        command.addAll(List.of(arguments));
        Path log = home.resolve("driver.log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME",
                        "localhost",
                        "SPARK_LOCAL_DIRS",
                        home.toString()));
        Process driver = builder.start();
        try {
            if (!driver.waitFor(20, TimeUnit.MINUTES) || driver.exitValue() != 0) {
                throw new IOException("the job failed:\n" + Files.readString(log));
            }
            return Files.readString(log);
        } finally {
            driver.descendants().forEach(ProcessHandle::destroyForcibly);
            driver.destroyForcibly();
        }
    }
}
