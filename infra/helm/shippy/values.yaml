image:
  # Required: where you pushed the image built from infra/Dockerfile.
  repository: ""
  # Empty, the chart's appVersion.
  tag: ""
  pullSecrets: []

# Required: the https address at which people and chat platforms reach Shippy.
publicUrl: ""

# Names of Secrets that you create in the release's namespace. Their keys are Shippy's settings.
secrets:
  # REDIS_URL (rediss://… for TLS) and SHIPPY_SECRET_KEY. For bots and worker.
  shared: shippy
  # SLACK_* and TEAMS_*. For bots alone.
  bots: shippy-bots
  # ANTHROPIC_API_KEY and GFW_API_TOKEN. For the worker alone, which also starts without this Secret.
  worker: shippy-worker

# Any other setting, for bots and worker alike, such as SHIPPY_MODEL or HTTPS_PROXY.
settings: {}

# A ConfigMap with extra certificate authorities in PEM, such as that of Redis or of a proxy.
extraAuthorities:
  configMap: ""
  key: ca.crt

# After SIGTERM, how long work may go on before it is handed back.
shutdownSeconds: 20

# Prometheus metrics, on the pods only. 0 turns them off.
metricsPort: 9090

bots:
  replicas: 2
  resources:
    requests: { cpu: 100m, memory: 192Mi }
    limits: { memory: 512Mi }
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  volumes: []
  volumeMounts: []

worker:
  replicas: 2
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 4Gi }
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  # For the settings SHIPPY_EEZ_FILE and SHIPPY_AGENT_DIR.
  volumes: []
  volumeMounts: []

# The boundary store, which all workers share.
boundaries:
  existingClaim: ""
  storageClass: ""
  accessMode: ReadWriteMany
  size: 5Gi

sandboxes:
  # Empty, RELEASE-sandboxes. Nothing else may run in it.
  namespace: ""
  # If false, create it yourself, with the label pod-security.kubernetes.io/enforce=restricted.
  createNamespace: true
  # Empty, the image above. One built on it can add a harness.
  image: ""
  # Secrets in the sandboxes' namespace.
  pullSecrets: []
  # Such as gvisor.
  runtimeClass: ""
  # Starts on a cluster that does not enforce NetworkPolicy. Sandboxes can then reach the network. Never in production.
  unsafeAllowNetwork: false

# For the host in publicUrl.
ingress:
  enabled: true
  className: ""
  annotations: {}
  # Empty, if TLS ends before the cluster or the controller has a default certificate.
  tlsSecret: ""
