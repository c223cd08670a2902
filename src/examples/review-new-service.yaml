apiVersion: podfit/v1
kind: Scenario
spec:
  title: Will the new service fit?
  notes: >-
    The recommender is new: twelve replicas, each with a mesh sidecar. They fit. The steps then take it to its
    autoscaler's maximum, which evicts batch work, and roll it out, which has no room to surge. Select a Pending pod
    for the fixes, ask the Capacity tab how many more would fit, and take the verdict away with Export.
  imported: true
  steps:
    - scale: { workload: default/recommender, replicas: 18 }
    - rollout: { workload: default/recommender, maxSurge: 25%, maxUnavailable: 0 }
  checks:
    - running: { workload: default/recommender, atLeast: 18 }
    - noPending: { workload: default/recommender }
    - running: { workload: default/reports, atLeast: 3 }
    - running: { workload: default/checkout, atLeast: 6 }
---
apiVersion: podfit/v1
kind: NodePool
metadata: { name: general }
spec:
  count: 6
  zones: [zone-a, zone-b, zone-c]
  instanceType: m5.xlarge
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: batch }
value: -10
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: logs }
spec:
  selector: { matchLabels: { app: logs } }
  template:
    metadata: { labels: { app: logs } }
    spec:
      containers:
        - name: logs
          resources:
            requests: { cpu: 100m, memory: 256Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: checkout }
spec:
  replicas: 6
  selector: { matchLabels: { app: checkout } }
  template:
    metadata: { labels: { app: checkout } }
    spec:
      containers:
        - name: checkout
          resources:
            requests: { cpu: 750m, memory: 2Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: search }
spec:
  replicas: 6
  selector: { matchLabels: { app: search } }
  template:
    metadata: { labels: { app: search } }
    spec:
      containers:
        - name: search
          resources:
            requests: { cpu: 500m, memory: 3Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: reports }
spec:
  replicas: 3
  selector: { matchLabels: { app: reports } }
  template:
    metadata: { labels: { app: reports } }
    spec:
      priorityClassName: batch
      containers:
        - name: reports
          resources:
            requests: { cpu: 1, memory: 2Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: recommender }
spec:
  replicas: 12
  selector: { matchLabels: { app: recommender } }
  template:
    metadata: { labels: { app: recommender } }
    spec:
      initContainers:
        - name: mesh
          restartPolicy: Always
          resources:
            requests: { cpu: 150m, memory: 128Mi }
      containers:
        - name: recommender
          resources:
            requests: { cpu: 600m, memory: 1Gi }
