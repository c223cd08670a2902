apiVersion: podfit/v1
kind: Scenario
spec:
  title: A small shop
  notes: Six nodes in three zones. Two pods are Pending; select one to see why, then change something.
  checks:
    - running: { workload: default/checkout, atLeast: 5 }
    - running: { workload: default/postgres, atLeast: 2 }
    - noPending: {}
---
apiVersion: podfit/v1
kind: NodePool
metadata: { name: general }
spec:
  count: 4
  zones: [zone-a, zone-b, zone-c]
  instanceType: m5.xlarge
---
apiVersion: podfit/v1
kind: NodePool
metadata: { name: gpu }
spec:
  count: 2
  zones: [zone-b, zone-c]
  instanceType: g4dn.xlarge
  taints: [{ key: nvidia.com/gpu, effect: NoSchedule }]
---
apiVersion: podfit/v1
kind: Reservation
metadata: { name: all-nodes }
spec:
  provider: eks
  kubelet:
    systemReserved: { cpu: 200m, memory: 768Mi }
    evictionHard: { memory.available: 5% }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: postgres }
spec:
  replicas: 2
  selector: { matchLabels: { app: postgres } }
  template:
    metadata: { labels: { app: postgres } }
    spec:
      containers:
        - name: postgres
          resources:
            requests: { cpu: 1, memory: 6Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: search }
spec:
  replicas: 3
  selector: { matchLabels: { app: search } }
  template:
    metadata: { labels: { app: search } }
    spec:
      containers:
        - name: search
          resources:
            requests: { cpu: 750m, memory: 2Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: checkout }
spec:
  replicas: 5
  selector: { matchLabels: { app: checkout } }
  template:
    metadata: { labels: { app: checkout } }
    spec:
      containers:
        - name: checkout
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 1Gi }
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
      containers:
        - name: web
          resources:
            requests: { cpu: 250m, memory: 512Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: ranker }
spec:
  replicas: 3
  selector: { matchLabels: { app: ranker } }
  template:
    metadata: { labels: { app: ranker } }
    spec:
      tolerations: [{ key: nvidia.com/gpu, operator: Exists }]
      containers:
        - name: ranker
          resources:
            requests: { cpu: 2, memory: 8Gi }
            limits: { nvidia.com/gpu: 1 }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: logs }
spec:
  selector: { matchLabels: { app: logs } }
  template:
    metadata: { labels: { app: logs } }
    spec:
      tolerations: [{ operator: Exists }]
      containers:
        - name: logs
          resources:
            requests: { cpu: 100m, memory: 256Mi }
---
apiVersion: batch/v1
kind: Job
metadata: { name: invoices }
spec:
  template:
    metadata: { labels: { app: invoices } }
    spec:
      containers:
        - name: invoices
          resources:
            requests: { cpu: 2500m, memory: 4Gi }
