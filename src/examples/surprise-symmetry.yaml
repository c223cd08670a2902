apiVersion: podfit/v1
kind: Scenario
spec:
  title: Blocked by someone else’s rule
  lesson:
    pages:
      - title: Blocked by someone else’s rule
        text: |
          `batch` has no affinity rules at all. But the `db` pods refuse to share a node with it, and the
          scheduler honours the rules of running pods too.

          **Try:** add a node, or make the rule on `db` preferred.

          Based on [kubernetes/kubernetes#126632](https://github.com/kubernetes/kubernetes/issues/126632).
        view: { pod: default/batch-0 }
        highlight: rejections
---
apiVersion: podfit/v1
kind: NodePool
metadata: { name: worker }
spec: { count: 2, capacity: { cpu: 4, memory: 8Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: db }
spec:
  replicas: 2
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - { topologyKey: kubernetes.io/hostname, labelSelector: { matchLabels: { app: batch } } }
      containers: [{ name: db, resources: { requests: { cpu: 1, memory: 2Gi } } }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: batch }
spec:
  replicas: 1
  selector: { matchLabels: { app: batch } }
  template:
    metadata: { labels: { app: batch } }
    spec:
      containers: [{ name: batch, resources: { requests: { cpu: 500m, memory: 1Gi } } }]
