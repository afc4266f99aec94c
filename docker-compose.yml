# A deployment:  cp .env.example .env, fill it in, then `docker compose up --build --detach`
# The demo:      docker compose up demo
name: shippy

x-shippy: &shippy
  build:
    context: .
    dockerfile: infra/Dockerfile
    args:
      BASE: ${SHIPPY_BASE_IMAGE:-node:24-bookworm-slim}
      BUILD_BASE: ${SHIPPY_BUILD_BASE_IMAGE:-${SHIPPY_BASE_IMAGE:-node:24-bookworm-slim}}
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  # Longer than SHIPPY_SHUTDOWN_SECONDS, so that work is finished or handed back before the kill.
  stop_grace_period: 45s
  healthcheck:
    test:
      [
        CMD,
        node,
        -e,
        "fetch('http://127.0.0.1:' + process.env.PORT + '/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))",
      ]
    interval: 5s
    timeout: 10s
    start_period: 5m

x-service: &service
  <<: *shippy
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  networks: [default, queue]
  depends_on:
    redis: { condition: service_healthy }

x-redis: &redis
  image: ${SHIPPY_REDIS_IMAGE:-redis:7.4-alpine}
  healthcheck:
    test: [CMD-SHELL, redis-cli ping | grep -q PONG]
    interval: 2s
    start_period: 5m

services:
  redis:
    <<: *redis
    command: redis-server --dir /data --appendonly yes --maxmemory-policy noeviction --protected-mode no
    restart: unless-stopped
    volumes: [redis:/data]
    networks: [queue]

  # Both read .env, less the other's secrets. An empty setting counts as unset.
  bots:
    <<: *service
    command: bots
    ports: ["${SHIPPY_PUBLISH_IP:-127.0.0.1}:${PORT:-3000}:3000"]
    volumes: [./infra/mount:/mount:ro]
    environment:
      PORT: 3000
      REDIS_URL: redis://redis:6379
      ANTHROPIC_API_KEY: ""
      GFW_API_TOKEN: ""
      SKYLIGHT_TOKEN: ""

  worker:
    <<: *service
    image: ${SHIPPY_IMAGE:-shippy:0.1.0}
    pull_policy: never
    command: worker
    group_add: ["${DOCKER_GID:-0}"]
    volumes:
      - boundaries:/data
      - ./infra/mount:/mount:ro
      - ${DOCKER_SOCKET:-/var/run/docker.sock}:/var/run/docker.sock
    environment:
      PORT: 3000
      REDIS_URL: redis://redis:6379
      SHIPPY_DATA_DIR: /data
      SHIPPY_SANDBOX: docker
      SHIPPY_SANDBOX_IMAGE: ${SHIPPY_SANDBOX_IMAGE:-${SHIPPY_IMAGE:-shippy:0.1.0}}
      DOCKER_HOST: unix:///var/run/docker.sock
      SLACK_BOT_TOKEN: ""
      SLACK_APP_TOKEN: ""
      SLACK_SIGNING_SECRET: ""
      TEAMS_APP_PASSWORD: ""
      SKYLIGHT_TOKEN: ""

  # It asks nobody to sign in, so it gets neither the engine nor the deployment's Redis.
  demo:
    <<: *shippy
    profiles: [demo]
    command: demo
    ports: ["127.0.0.1:${SHIPPY_DEMO_PORT:-3001}:${SHIPPY_DEMO_PORT:-3001}"]
    networks: [demo]
    depends_on:
      demo-redis: { condition: service_healthy }
    environment:
      PORT: ${SHIPPY_DEMO_PORT:-3001}
      SHIPPY_DEMO_LISTEN: 0.0.0.0
      REDIS_URL: redis://demo-redis:6379
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
      ANTHROPIC_BASE_URL: ${ANTHROPIC_BASE_URL:-}

  demo-redis:
    <<: *redis
    profiles: [demo]
    command: redis-server --save '' --protected-mode no
    networks: [demo]

networks:
  queue: { internal: true }
  demo: {}

volumes:
  redis: {}
  boundaries: {}
