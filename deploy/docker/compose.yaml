# A daemon, two workers and their PostgreSQL. docs/operations.md has the steps.
#
#   POSTGRES_PASSWORD=... docker compose -f deploy/docker/compose.yaml up -d
name: aiflow

x-aiflow: &aiflow
  # Your own build: a registry's image of this name must never get the keys.
  image: aiflow
  pull_policy: never
  restart: unless-stopped
  stop_grace_period: 45s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges]
  depends_on:
    postgres: {condition: service_healthy}
  environment:
    AIFLOW_DATABASE_URL: postgres://aiflow@postgres/aiflow
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
  volumes:
    - /etc/aiflow:/etc/aiflow:ro

services:
  postgres:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: aiflow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - history:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server does not offer while it is being set up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=aiflow]
      interval: 5s
      retries: 20

  serve:
    <<: *aiflow
    command: [serve, --flows, digest]

  # The image has no git and no sandbox. For build and review, run aiflow-worker.service on a host.
  worker:
    <<: *aiflow
    command: [worker, --flows, "research,orchestrate,dispatch,eval"]
    deploy: {replicas: 2}

volumes:
  history:
