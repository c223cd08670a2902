apiVersion: podfit/v1
kind: Scenario
spec:
  title: The init container that never leaves
  lesson:
    pages:
      - title: The init container that never leaves
        text: |
          The app needs very little, and its migration finished long ago. But a pod holds its largest init
          container’s request for as long as it lives, so the second replica has no room.

          **Try:** run the migration as a Job, or lower its request.

          Based on [kubernetes/kubernetes#124282](https://github.com/kubernetes/kubernetes/issues/124282).
        view: { pod: default/app-1 }
        highlight: request
---
apiVersion: v1
kind: Node
metadata:
  name: worker
  labels: { kubernetes.io/hostname: worker }
status: { capacity: { cpu: 4, memory: 8Gi, pods: 110 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: app }
spec:
  replicas: 2
  selector: { matchLabels: { app: app } }
  template:
    metadata: { labels: { app: app } }
    spec:
      initContainers: [{ name: migrate, resources: { requests: { cpu: 3 } } }]
      containers: [{ name: app, resources: { requests: { cpu: 200m, memory: 256Mi } } }]
