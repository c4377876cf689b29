# docker build -t portolan .      See docs/install.md for how to run it.
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN mvn -B -ntp -DskipTests -pl cli -am package \
    && mkdir /opt/portolan \
    && tar -xzf cli/target/portolan-*.tar.gz -C /opt/portolan --strip-components=1

FROM eclipse-temurin:17-jre
# git dates the pages of a folder that is a checkout.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends git \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home portolan \
    && install -d -o portolan -m 0700 /data
COPY --from=build /opt/portolan /opt/portolan
ENV PATH=/opt/portolan/bin:$PATH XDG_STATE_HOME=/data/state
USER 10001
WORKDIR /data
# The first run makes the start-up cache, which every container then has.
RUN portolan --version
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["portolan"]
CMD ["--help"]
