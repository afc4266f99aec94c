apiVersion: v2
name: shippy
description: A Slack and Teams bot that answers questions about activity at sea from Skylight's data
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
