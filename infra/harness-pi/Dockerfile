# A sandbox image with pi in it:
#   docker build -t shippy-pi:0.1.0 infra/harness-pi
ARG SHIPPY_IMAGE=shippy:0.1.0
FROM ${SHIPPY_IMAGE}
USER 0
COPY . /harness
RUN npm ci --prefix /harness --ignore-scripts && chmod -R a+rX /harness
USER 1000:1000
