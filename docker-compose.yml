# First: echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env
# Other settings go in .env too. docs/operations.md lists them.
name: toadstool

services:
  app:
    build: .
    command: ["serve", "--host", "0.0.0.0", "--workers", "${WORKERS:-2}"]
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: postgresql://toadstool@postgres/toadstool
      # Outside the URL, where it needs no escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose one, and put it in .env}
      REDIS_URL: redis://redis
    ports:
      - "${PUBLISH:-127.0.0.1:8000}:8000"
    volumes:
      - app:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    restart: unless-stopped
    # Longer than the server's own drain.
    stop_grace_period: 20s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    ulimits:
      nofile: 65536

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: toadstool
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first-run set-up answers on the Unix socket before it is done.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "toadstool"]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  # It holds nothing worth keeping, and only the app can reach it.
  redis:
    image: redis:7
    command: ["redis-server", "--save", ""]
    tmpfs:
      - /data
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s
    restart: unless-stopped

volumes:
  app:
  postgres:
