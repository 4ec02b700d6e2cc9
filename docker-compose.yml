# First: echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env
# For HTTPS, add HTTPS_DOMAIN=games.example.com to .env, and run: docker compose --profile https up --detach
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
      PORT: 8000
      # With a domain, Caddy is in front. It is another container, so it is not trusted unless we say so.
      TOADSTOOL_PUBLIC_URL: ${TOADSTOOL_PUBLIC_URL:-${HTTPS_DOMAIN:+https://${HTTPS_DOMAIN}}}
      TOADSTOOL_PROXY_HOPS: ${TOADSTOOL_PROXY_HOPS:-${HTTPS_DOMAIN:+1}}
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

  # It gets the certificate, renews it, and sends plain http to https.
  caddy:
    profiles: [https]
    image: caddy:2
    command: ["caddy", "reverse-proxy", "--from", "${HTTPS_DOMAIN:-localhost}", "--to", "app:8000"]
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - caddy:/data
    depends_on:
      - app
    restart: unless-stopped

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
  caddy:
  postgres:
