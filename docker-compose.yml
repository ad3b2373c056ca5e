# Settings come from .env: see .env.example and docs/deployment.md.
name: countwise

x-common: &common
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-countwise: &countwise
  <<: *common
  build: .
  init: true
  stop_grace_period: 35s

x-api-environment: &api-environment
  COUNTWISE_API_KEY: &api-key ${COUNTWISE_API_KEY:?Put a long random key in .env, such as the output of `openssl rand -hex 32`}
  COUNTWISE_REDIS_URL: redis://redis:6379/0
  # With POSTGRES_PASSWORD set, the profile's PostgreSQL. Otherwise SQLite in the volume.
  COUNTWISE_DATABASE_URL: ${POSTGRES_PASSWORD:+postgresql://countwise:${POSTGRES_PASSWORD}@postgres/countwise}
  COUNTWISE_ALLOWED_HOSTS: api,replica,nginx,${COUNTWISE_ALLOWED_HOSTS:-}
  COUNTWISE_TRUSTED_PROXIES: ${COUNTWISE_TRUSTED_PROXIES:-}
  COUNTWISE_CORS_ORIGINS: ${COUNTWISE_CORS_ORIGINS:-}
  COUNTWISE_LTI_URL: ${COUNTWISE_LTI_URL:-}
  COUNTWISE_RATE_LIMIT: ${COUNTWISE_RATE_LIMIT:-}
  COUNTWISE_PUBLIC: ${COUNTWISE_PUBLIC:-}
  COUNTWISE_PUBLIC_RATE_LIMIT: ${COUNTWISE_PUBLIC_RATE_LIMIT:-}
  COUNTWISE_WORKERS: ${COUNTWISE_WORKERS:-}
  COUNTWISE_QUEUE: ${COUNTWISE_QUEUE:-}
  COUNTWISE_LOG_LEVEL: ${COUNTWISE_LOG_LEVEL:-}

services:
  api:
    <<: *countwise
    environment: *api-environment
    ports: ["127.0.0.1:${COUNTWISE_PORT:-8000}:8000"]
    volumes: ["api-data:/data"]
    depends_on:
      # Not `service_healthy`: correction needs neither, so it must not wait for them.
      redis: { condition: service_started }
      postgres: { condition: service_started, required: false }

  bot:
    <<: *countwise
    command: [countwise, bot]
    environment:
      COUNTWISE_API_KEY: *api-key
      COUNTWISE_API_URL: ${BOT_API_URL:-http://api:8000}
      COUNTWISE_TELEGRAM_TOKEN: ${COUNTWISE_TELEGRAM_TOKEN:-}
      COUNTWISE_LOG_LEVEL: ${COUNTWISE_LOG_LEVEL:-}
    volumes: ["bot-data:/data"]
    healthcheck:
      test: [CMD, python, -m, countwise_bot.health]
      interval: 30s
      start_period: 30s
    depends_on:
      api: { condition: service_healthy }

  redis:
    <<: *common
    image: redis:7.4-alpine
    user: redis
    # The cache holds learners' text, so it never goes to disk.
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  replica:
    <<: *countwise
    profiles: [replicas]
    deploy:
      replicas: ${REPLICAS:-2}
    environment:
      <<: *api-environment
      COUNTWISE_TRUSTED_PROXIES: ${COUNTWISE_TRUSTED_PROXIES:-1}
    volumes: ["api-data:/data"]  # for the imported examples
    depends_on: [redis, postgres]

  nginx:
    <<: *common
    profiles: [replicas]
    image: nginx:1.28-alpine
    user: nginx
    entrypoint: [nginx, -p, /tmp, -e, stderr, -c, /etc/nginx/countwise.conf]
    volumes: ["./deploy/nginx.conf:/etc/nginx/countwise.conf:ro"]
    ports: ["127.0.0.1:${NGINX_PORT:-8080}:8080"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 10s
    depends_on:
      replica: { condition: service_healthy, restart: true }

  postgres:
    <<: *common
    profiles: [replicas]
    image: postgres:17-alpine
    user: postgres
    environment:
      POSTGRES_USER: countwise
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres-data:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, countwise]
      interval: 5s

volumes:
  api-data:
  bot-data:
  postgres-data:
