# docker build -t crawlgauge .                     the small image
# docker build -t crawlgauge --target chromium .   with Chromium, for --render

FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
# With .git, from which Go stamps the version.
COPY . .
ARG TARGETARCH
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /out/crawlgauge ./cmd/crawlgauge

FROM debian:12-slim AS base
# A new volume takes the owner of the folder that it is mounted on.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl tini && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /var/lib/crawlgauge --shell /usr/sbin/nologin crawlgauge \
    && install -d -o crawlgauge -g crawlgauge -m 750 /var/lib/crawlgauge /srv/crawlgauge
USER 10001:10001
ENV HOME=/var/lib/crawlgauge
WORKDIR /var/lib/crawlgauge
VOLUME /var/lib/crawlgauge
EXPOSE 8400
HEALTHCHECK --start-period=30s CMD ["curl", "-fsS", "--noproxy", "*", "http://127.0.0.1:8400/healthz"]
# tini reaps the processes that Chromium leaves.
ENTRYPOINT ["tini", "--", "crawlgauge"]
CMD ["serve", "--listen", "0.0.0.0:8400"]

FROM base AS chromium
USER root
RUN apt-get update && apt-get install -y --no-install-recommends chromium fonts-liberation && rm -rf /var/lib/apt/lists/*
USER 10001:10001
COPY --from=build /out/crawlgauge /usr/local/bin/

FROM base AS small
COPY --from=build /out/crawlgauge /usr/local/bin/
