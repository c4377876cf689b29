package dev.portolan.servlet;

import jakarta.servlet.ServletContainerInitializer;
import java.nio.file.Path;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.servlets.DefaultServlet;
import org.apache.catalina.startup.Tomcat;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Real servlet containers, on a free port of the loopback interface. */
enum Container {
    TOMCAT {
        @Override
        Running start(String contextPath, Path work, ServletContainerInitializer application) throws Exception {
            Tomcat tomcat = new Tomcat();
            tomcat.setSilent(true);
            tomcat.setBaseDir(work.toString());
            tomcat.setPort(0);
            tomcat.getConnector().setProperty("address", "127.0.0.1");
            StandardContext context = (StandardContext) tomcat.addContext(contextPath, null);
            // These would need the JDK's internals opened, and would hide a leak by mending it.
            context.setClearReferencesObjectStreamClassCaches(false);
            context.setClearReferencesRmiTargets(false);
            context.setClearReferencesThreadLocals(false);
            // Tomcat runs no filter on a path that has no servlet. Every deployed application has this one.
            Tomcat.addServlet(context, "default", new DefaultServlet()).addMapping("/");
            context.addServletContainerInitializer(application, null);
            tomcat.start();
            return new Running(tomcat.getConnector().getLocalPort(), () -> {
                tomcat.stop();
                tomcat.destroy();
                // Tomcat would make this folder again for the next server.
                System.clearProperty("catalina.home");
            });
        }
    },
    JETTY {
        @Override
        Running start(String contextPath, Path work, ServletContainerInitializer application) throws Exception {
            Server server = new Server();
            ServerConnector connector = new ServerConnector(server);
            connector.setHost("127.0.0.1");
            server.addConnector(connector);
            ServletContextHandler context = new ServletContextHandler(contextPath.isEmpty() ? "/" : contextPath);
            context.addServletContainerInitializer(application);
            server.setHandler(context);
            server.start();
            return new Running(connector.getLocalPort(), server::stop);
        }
    };

    record Running(int port, AutoCloseable server) {}

    abstract Running start(String contextPath, Path work, ServletContainerInitializer application) throws Exception;
}
