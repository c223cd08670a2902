apiVersion: podfit/v1
kind: Scenario
spec:
  title: Landing on a node that is leaving
  lesson:
    pages:
      - title: Landing on a node that is leaving
        text: |
          The autoscaler has marked `leaving` for removal with a soft taint. Pods avoid it while they can, but as
          soon as `staying` is full, they land there.

          **Try:** change the taint’s effect to `NoSchedule`.

          Based on [kubernetes/autoscaler#2967](https://github.com/kubernetes/autoscaler/issues/2967).
        view: { pod: default/web-2 }
        highlight: outcome
---
apiVersion: v1
kind: Node
metadata:
  name: staying
  labels: { kubernetes.io/hostname: staying }
status: { capacity: { cpu: 4, memory: 8Gi, pods: 110 } }
---
apiVersion: v1
kind: Node
metadata:
  name: leaving
  labels: { kubernetes.io/hostname: leaving }
spec: { taints: [{ key: DeletionCandidateOfClusterAutoscaler, effect: PreferNoSchedule }] }
status: { capacity: { cpu: 4, memory: 8Gi, pods: 110 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 3
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers: [{ name: web, resources: { requests: { cpu: 1500m, memory: 2Gi } } }]
