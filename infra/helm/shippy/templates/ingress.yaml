apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-bots
  labels:
    {{- include "shippy.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "shippy.selector" . | nindent 4 }}
    app.kubernetes.io/component: bots
  ports:
    - { name: http, port: 80, targetPort: http }
{{- if .Values.ingress.enabled }}
{{- $host := (include "shippy.publicUrl" . | urlParse).hostname | required "publicUrl must begin with https://." }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ .Release.Name }}
  labels:
    {{- include "shippy.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - { hosts: [{{ quote $host }}], secretName: {{ quote . }} }
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ .Release.Name }}-bots, port: { name: http } }
{{- end }}
