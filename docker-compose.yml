name: mastermind

services:
  server:
    build: .
    environment:
      DATABASE_URL: postgres://mastermind@database:5432/mastermind?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:-mastermind}
    ports:
      - ${PUBLISH:-127.0.0.1:8080}:8080
    depends_on:
      database:
        condition: service_healthy
    healthcheck:
      test: [CMD, /mastermind, health]
      interval: 10s
      timeout: 6s
      start_period: 30s
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    stop_grace_period: 45s

  # Its port is not published: only the server reaches it.
  database:
    image: postgres:17-alpine
    # A failed statement's text, and the row that it quotes, may hold secrets.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: mastermind
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-mastermind}
    volumes:
      - data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first-run set-up answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mastermind]
      interval: 2s
      timeout: 5s
      retries: 30
    restart: unless-stopped

volumes:
  data:
