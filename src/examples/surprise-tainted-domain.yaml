apiVersion: podfit/v1
kind: Scenario
spec:
  title: "Spread, held back by the control plane"
  lesson:
    pages:
      - title: "Spread, held back by the control plane"
        text: |
          `web` spreads over hostnames. The control plane is tainted and will never take a replica, but it counts
          as the emptiest domain, so no worker may take a second.

          **Try:** set `nodeTaintsPolicy: Honor` on the constraint.

          Based on [kubernetes/kubernetes#116118](https://github.com/kubernetes/kubernetes/issues/116118).
        view: { pod: default/web-2 }
        highlight: rejections
---
apiVersion: v1
kind: Node
metadata:
  name: control-plane
  labels: { kubernetes.io/hostname: control-plane }
spec: { taints: [{ key: node-role.kubernetes.io/control-plane, effect: NoSchedule }] }
status: { capacity: { cpu: 4, memory: 8Gi, pods: 110 } }
---
apiVersion: podfit/v1
kind: NodePool
metadata: { name: worker }
spec: { count: 2, capacity: { cpu: 4, memory: 8Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 4
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
          labelSelector: { matchLabels: { app: web } }
      containers: [{ name: web, resources: { requests: { cpu: 500m, memory: 1Gi } } }]
