apiVersion: podfit/v1
kind: Scenario
spec:
  title: A clash of ports nobody asked for
  lesson:
    pages:
      - title: A clash of ports nobody asked for
        text: |
          No `hostPort` appears in this manifest. But on the host’s network every `containerPort` is a host port,
          so each node can hold a single replica.

          **Try:** switch off the host network.

          Based on [gitpod-io/gitpod#2622](https://github.com/gitpod-io/gitpod/issues/2622).
        view: { pod: default/gateway-2 }
        highlight: rejections
---
apiVersion: podfit/v1
kind: NodePool
metadata: { name: worker }
spec: { count: 2, capacity: { cpu: 4, memory: 8Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: gateway }
spec:
  replicas: 3
  selector: { matchLabels: { app: gateway } }
  template:
    metadata: { labels: { app: gateway } }
    spec:
      hostNetwork: true
      containers:
        [{ name: gateway, ports: [{ containerPort: 8443 }], resources: { requests: { cpu: 500m, memory: 1Gi } } }]
