# DIMKEEPER_API_KEYS=admin:$(openssl rand -hex 16) DATABASE_PASSWORD=$(openssl rand -hex 16) docker compose up
services:
  dimkeeper:
    build: .
    environment:
      DATABASE_URL: postgres://dimkeeper:${DATABASE_PASSWORD:?Set it to letters and digits}@postgres/warehouse
      DIMKEEPER_API_KEYS: ${DIMKEEPER_API_KEYS:?Set it to role:secret}
    ports:
      - 127.0.0.1:3000:3000
    depends_on:
      postgres:
        condition: service_healthy
    # Longer than DIMKEEPER_DRAIN_SECONDS.
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: dimkeeper
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
      POSTGRES_DB: warehouse
    shm_size: 256m
    volumes:
      - warehouse:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=dimkeeper, --dbname=warehouse]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  warehouse:
