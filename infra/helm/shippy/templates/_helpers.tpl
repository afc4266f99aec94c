{{- define "shippy.image" -}}
{{- if regexMatch ":[^/]*$" (.Values.image.repository | default "") -}}
{{- fail "image.repository must not hold a tag or a digest. Put the tag in image.tag." -}}
{{- end -}}
{{ required "Set image.repository to where you pushed Shippy's image." .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{- define "shippy.publicUrl" -}}
{{ required "Set publicUrl to the https address at which people reach Shippy." .Values.publicUrl }}
{{- end }}

{{- define "shippy.sandboxNamespace" -}}
{{- $name := .Values.sandboxes.namespace | default (printf "%s-sandboxes" .Release.Name) -}}
{{- if eq $name .Release.Namespace -}}
{{- fail "sandboxes.namespace must not be the release's own: the worker may run commands in all of its pods." -}}
{{- end -}}
{{ $name }}
{{- end }}

{{- define "shippy.selector" -}}
app.kubernetes.io/name: shippy
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "shippy.labels" -}}
{{ include "shippy.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* A number from a values file is a float, and a large one would otherwise be written as 1e+06. */}}
{{- define "shippy.text" -}}
{{ kindIs "string" . | ternary . (toJson .) | quote }}
{{- end }}
