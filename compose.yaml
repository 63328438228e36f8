# crawlgauge on one machine, at http://127.0.0.1:8400. Put CRAWLGAUGE_SERVE_PASSWORD in .env, then: docker compose up -d
name: crawlgauge

services:
  server:
    build: { context: ., target: chromium }
    restart: unless-stopped
    ports: ["127.0.0.1:8400:8400"]
    env_file: [{ path: .env, required: false }]
    environment:
      CRAWLGAUGE_SERVE_PASSWORD: ${CRAWLGAUGE_SERVE_PASSWORD:?put a password of at least 8 characters in .env}
    volumes: ["data:/var/lib/crawlgauge"]
    stop_grace_period: 5m
    cap_drop: [ALL]
    # Docker's default filter forbids the namespaces of Chromium's sandbox. With target: small, leave out seccomp.
    security_opt: ["no-new-privileges:true", "seccomp:unconfined"]

volumes:
  data:
