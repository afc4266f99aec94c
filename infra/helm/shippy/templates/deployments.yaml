{{- range $role := list "bots" "worker" }}
{{- $own := get $.Values $role }}
{{- $isWorker := eq $role "worker" }}
{{- with $ }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-{{ $role }}
  labels:
    {{- include "shippy.labels" . | nindent 4 }}
spec:
  replicas: {{ $own.replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels:
      {{- include "shippy.selector" . | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
  template:
    metadata:
      labels:
        {{- include "shippy.labels" . | nindent 8 }}
        app.kubernetes.io/component: {{ $role }}
      annotations: {{ toJson $own.podAnnotations }}
    spec:
      {{- if $isWorker }}
      serviceAccountName: {{ .Release.Name }}-worker
      {{- end }}
      automountServiceAccountToken: {{ $isWorker }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ add .Values.shutdownSeconds 25 }}
      nodeSelector: {{ toJson $own.nodeSelector }}
      tolerations: {{ toJson $own.tolerations }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "shippy.selector" . | nindent 14 }}
              app.kubernetes.io/component: {{ $role }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: {{ $role }}
          image: {{ include "shippy.image" . | quote }}
          args: [{{ $role }}]
          ports:
            - { name: http, containerPort: 3000 }
            {{- with .Values.metricsPort }}
            - { name: metrics, containerPort: {{ . }} }
            {{- end }}
          envFrom:
            - secretRef: { name: {{ quote .Values.secrets.shared }} }
            - secretRef: { name: {{ get .Values.secrets $role | quote }}, optional: {{ $isWorker }} }
          env:
            - { name: PORT, value: '3000' }
            - { name: PUBLIC_URL, value: {{ include "shippy.publicUrl" . | quote }} }
            - { name: SHIPPY_SHUTDOWN_SECONDS, value: {{ quote .Values.shutdownSeconds }} }
            {{- with .Values.metricsPort }}
            - { name: METRICS_PORT, value: {{ quote . }} }
            {{- end }}
            {{- if .Values.extraAuthorities.configMap }}
            - { name: NODE_EXTRA_CA_CERTS, value: {{ printf "/authorities/%s" .Values.extraAuthorities.key | quote }} }
            {{- end }}
            {{- if $isWorker }}
            {{- $sandboxes := .Values.sandboxes }}
            - { name: SHIPPY_SANDBOX, value: kubernetes }
            - { name: SHIPPY_SANDBOX_NAMESPACE, value: {{ include "shippy.sandboxNamespace" . | quote }} }
            - { name: SHIPPY_SANDBOX_IMAGE, value: {{ $sandboxes.image | default (include "shippy.image" .) | quote }} }
            - { name: SHIPPY_SANDBOX_PULL_SECRETS, value: {{ join "," $sandboxes.pullSecrets | quote }} }
            - { name: SHIPPY_SANDBOX_RUNTIME, value: {{ quote $sandboxes.runtimeClass }} }
            - { name: SHIPPY_UNSAFE_ALLOW_SANDBOX_NETWORK, value: {{ quote $sandboxes.unsafeAllowNetwork }} }
            - name: SHIPPY_WORKER_IP
              valueFrom: { fieldRef: { fieldPath: status.podIP } }
            {{- end }}
            {{- range $name, $value := .Values.settings }}
            - { name: {{ quote $name }}, value: {{ include "shippy.text" $value }} }
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 3
            timeoutSeconds: 5
          {{- if not $isWorker }}
          # Requests still arrive until the ingress has learnt that this pod is leaving.
          lifecycle:
            preStop:
              exec: { command: [sleep, '5'] }
          {{- end }}
          resources: {{ toJson $own.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            {{- if $isWorker }}
            - { name: boundaries, mountPath: /data }
            {{- end }}
            {{- if .Values.extraAuthorities.configMap }}
            - { name: authorities, mountPath: /authorities, readOnly: true }
            {{- end }}
            {{- range $own.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - { name: tmp, emptyDir: {} }
        {{- if $isWorker }}
        - name: boundaries
          persistentVolumeClaim:
            claimName: {{ .Values.boundaries.existingClaim | default (printf "%s-boundaries" .Release.Name) | quote }}
        {{- end }}
        {{- with .Values.extraAuthorities.configMap }}
        - { name: authorities, configMap: { name: {{ quote . }} } }
        {{- end }}
        {{- range $own.volumes }}
        - {{ toJson . }}
        {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ .Release.Name }}-{{ $role }}
  labels:
    {{- include "shippy.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "shippy.selector" . | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
{{- end }}
{{- end }}
