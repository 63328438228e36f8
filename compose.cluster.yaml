# PostgreSQL, a server at http://127.0.0.1:8400 and two workers, which share a volume for the crawls.
# Put the three secrets below in .env, then: docker compose -f compose.cluster.yaml up -d
name: crawlgauge-cluster

x-crawlgauge: &crawlgauge
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }
  cap_drop: [ALL]

x-shared: &shared
  CRAWLGAUGE_DATABASE: postgres://crawlgauge:${POSTGRES_PASSWORD:?put a password of letters and digits in .env}@postgres/crawlgauge
  CRAWLGAUGE_STORAGE: /srv/crawlgauge
  CRAWLGAUGE_SECRET_KEY: ${CRAWLGAUGE_SECRET_KEY:?put at least 32 random characters in .env}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: crawlgauge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers on its socket too.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, crawlgauge]
      interval: 5s
      retries: 12

  server:
    <<: *crawlgauge
    build: { context: ., target: small }
    ports: ["127.0.0.1:8400:8400"]
    env_file: [{ path: .env, required: false }]
    environment:
      <<: *shared
      CRAWLGAUGE_SERVE_PASSWORD: ${CRAWLGAUGE_SERVE_PASSWORD:?put a password of at least 8 characters in .env}
    volumes: ["server:/var/lib/crawlgauge", "crawls:/srv/crawlgauge"]
    stop_grace_period: 1m
    security_opt: ["no-new-privileges:true"]

  worker:
    <<: *crawlgauge
    build: { context: ., target: chromium }
    command: [worker, --listen, "0.0.0.0:8400"]
    deploy: { replicas: 2 }
    environment: *shared
    volumes: ["crawls:/srv/crawlgauge"]
    # A worker that is told to stop first saves and uploads its crawls.
    stop_grace_period: 15m
    # Docker's default filter forbids the namespaces of Chromium's sandbox. With target: small, leave out seccomp.
    security_opt: ["no-new-privileges:true", "seccomp:unconfined"]

volumes:
  postgres:
  server:
  crawls:
