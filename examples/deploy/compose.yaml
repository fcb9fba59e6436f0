# An example that has not been run here: see docs/workers.md.
# Put POSTGRES_PASSWORD (letters and digits) and your services' keys in a .env file beside this one, then:
#   mkdir -p work && docker compose up --build --detach
#   docker compose run --rm worker batch jobs.yaml
#   docker compose run --rm worker runs export --all
# The folder work holds job files, sources, research.config.yaml and exported runs. User 1000 must be able to write to it.
services:
  database:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    environment:
      POSTGRES_USER: research
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "research"]
      interval: 5s

  worker:
    build:
      context: ../..
      dockerfile: examples/deploy/Dockerfile
    command: ["worker", "--concurrency", "4"]
    init: true
    restart: unless-stopped
    # A worker takes at most 15 s to hand back its jobs.
    stop_grace_period: 20s
    deploy:
      replicas: 2
    depends_on:
      database:
        condition: service_healthy
    env_file: .env
    environment:
      RESEARCH_DATABASE_URL: postgres://research:${POSTGRES_PASSWORD}@database/research
    volumes:
      - worker-data:/data
      - ./work:/work

volumes:
  database:
  worker-data:
