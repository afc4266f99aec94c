# One image for bots, workers and sandboxes:
#   docker build -f infra/Dockerfile -t shippy:0.1.0 .
# BASE needs Node 20 or newer and a POSIX shell, and prlimit (util-linux) for Kubernetes. BUILD_BASE needs npm too.
ARG BASE=node:24-bookworm-slim
ARG BUILD_BASE=${BASE}

FROM ${BUILD_BASE} AS packages
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts

FROM packages AS production-packages
RUN npm prune --omit=dev --ignore-scripts

FROM packages AS build
COPY . .
# A checkout made under a strict umask would leave files that a sandbox's user cannot read.
RUN npm run build \
  && mkdir /package \
  && tar -c package.json dist soul skills simulator/skylight.graphql bots/web/page infra/teams \
    evals/scenarios evals/harbor/shippy_agent.py | tar -x -C /package \
  && chmod -R a+rX /package \
  && chmod +x /package/dist/shippy.js /package/dist/skylight.js

FROM ${BASE}
COPY --from=production-packages /app/node_modules /app/node_modules
RUN mkdir /data && chown 1000:1000 /data \
  && ln -s /app/dist/shippy.js /usr/local/bin/shippy \
  && ln -s /app/dist/skylight.js /usr/local/bin/skylight
COPY --from=build /package /app
ENV NODE_ENV=production SHIPPY_DATA_DIR=/data
WORKDIR /tmp
USER 1000:1000
EXPOSE 3000
ENTRYPOINT ["node", "/app/dist/shippy.js"]
CMD ["--help"]
