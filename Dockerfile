FROM node:20-bookworm-slim AS build
ENV SCARF_ANALYTICS=false
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY tsconfig.json ./
COPY migrations migrations
COPY src src
COPY console console
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:20-bookworm-slim
# Listening beyond loopback needs DIMKEEPER_API_KEYS. Without DATABASE_URL, the trial database is kept in /data.
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 DIMKEEPER_DATA_DIR=/data/dimkeeper
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o 1000 -g 1000 /data
# The image's own `node` user, by number so that an orchestrator can tell that it is not root.
USER 1000:1000
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:' + process.env.PORT + '/health/ready').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["node", "dist/src/main.js"]
CMD ["serve"]
