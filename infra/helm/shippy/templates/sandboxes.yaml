{{- $namespace := include "shippy.sandboxNamespace" . }}
{{- if .Values.sandboxes.createNamespace }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ $namespace }}
  labels:
    {{- include "shippy.labels" . | nindent 4 }}
    pod-security.kubernetes.io/enforce: restricted
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
  namespace: {{ $namespace }}
  labels:
    {{- include "shippy.labels" . | nindent 4 }}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Release.Name }}-worker
  labels:
    {{- include "shippy.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ .Release.Name }}-worker
  namespace: {{ $namespace }}
  labels:
    {{- include "shippy.labels" . | nindent 4 }}
rules:
  - { apiGroups: [''], resources: [pods], verbs: [create, get, list, delete] }
  # Over a WebSocket, exec is a GET, and newer API servers ask for `create` as well.
  - { apiGroups: [''], resources: [pods/exec], verbs: [get, create] }
  - { apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [list] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ .Release.Name }}-worker
  namespace: {{ $namespace }}
  labels:
    {{- include "shippy.labels" . | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ .Release.Name }}-worker }
subjects:
  - { kind: ServiceAccount, name: {{ .Release.Name }}-worker, namespace: {{ .Release.Namespace }} }
