# An example that has not been run here: see docs/workers.md.
# The package is not published, so this builds it from the checkout:
#   docker build -f examples/deploy/Dockerfile -t research-orchestrator .
FROM node:20-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:20-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/templates templates
COPY --from=build /app/schemas/json schemas/json
ENV RESEARCH_HOME=/data/home HF_HOME=/data/models
RUN install -d -o node -g node /data /work
USER node
WORKDIR /work
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["worker"]
