# Both stages are Debian 12. Any image of it will do for BASE, and any with Go added for BUILDER.
ARG BUILDER=golang:1.26-bookworm
ARG BASE=debian:bookworm-slim

FROM ${BUILDER} AS build
WORKDIR /src
COPY Makefile go.mod go.sum ./
COPY make make
RUN make setup && go mod download
COPY . .
RUN make install PREFIX=/opt/limbic

FROM ${BASE}
RUN useradd --create-home --uid 1000 limbic && install -d -o limbic /state
COPY --from=build /opt/limbic /opt/limbic
ENV PATH=/opt/limbic/bin:$PATH XDG_STATE_HOME=/state
USER limbic
VOLUME /state
ENTRYPOINT ["limbic"]
CMD ["run"]
