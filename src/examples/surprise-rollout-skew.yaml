apiVersion: podfit/v1
kind: Scenario
spec:
  title: "Skewed by a rollout"
  seed: 1
  steps:
    - rollout: { workload: web }
  checks:
    - skew: { workload: web, topologyKey: kubernetes.io/hostname, atMost: 1 }
  lesson:
    pages:
      - title: "Skewed by a rollout"
        text: |
          Every new pod kept to `maxSkew` when it was placed, counting the old pods too. Then the old pods left.
          Play the timeline to see it happen.

          **Try:** add `pod-template-hash` to the constraint’s `matchLabelKeys`.

          Based on [kubernetes/kubernetes#98215](https://github.com/kubernetes/kubernetes/issues/98215).
        highlight: nodes
---
apiVersion: v1
kind: Node
metadata:
  name: left
  labels: { kubernetes.io/hostname: left }
status: { capacity: { cpu: 4, memory: 8Gi, pods: 110 } }
---
apiVersion: v1
kind: Node
metadata:
  name: middle
  labels: { kubernetes.io/hostname: middle }
status: { capacity: { cpu: 4, memory: 8Gi, pods: 110 } }
---
apiVersion: v1
kind: Node
metadata:
  name: right
  labels: { kubernetes.io/hostname: right }
status: { capacity: { cpu: 4, memory: 8Gi, pods: 110 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 3
  strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
          labelSelector: { matchLabels: { app: web } }
      containers: [{ name: web, resources: { requests: { cpu: 1, memory: 2Gi } } }]
