{{- if not .Values.boundaries.existingClaim }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ .Release.Name }}-boundaries
  labels:
    {{- include "shippy.labels" . | nindent 4 }}
  annotations:
    # Imported boundaries may exist nowhere else.
    helm.sh/resource-policy: keep
spec:
  accessModes: [{{ .Values.boundaries.accessMode }}]
  {{- with .Values.boundaries.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: { storage: {{ quote .Values.boundaries.size }} }
{{- end }}
