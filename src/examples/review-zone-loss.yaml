apiVersion: podfit/v1
kind: Scenario
spec:
  title: Do we survive losing a zone?
  notes: >-
    Everything runs today. The Resilience tab fails each node and each zone, and says what keeps pods from coming
    back: lack of room, checkout's hard spread rule, or a database's zonal volume. More nodes cure only the first.
    Then drain two of checkout's nodes, as an upgrade would, and see what its disruption budget allows.
  checks:
    - running: { workload: default/checkout, atLeast: 4 }
    - noPending: { minPriority: 1000 }
  review:
    survive: zone
    seeds: 5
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
metadata: { name: critical }
value: 1000
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: checkout }
spec:
  minAvailable: 5
  selector: { matchLabels: { app: checkout } }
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
kind: StatefulSet
metadata: { name: postgres }
spec:
  replicas: 2
  selector: { matchLabels: { app: postgres } }
  podManagementPolicy: Parallel
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 100Gi } }
  template:
    metadata: { labels: { app: postgres } }
    spec:
      containers:
        - name: postgres
          resources:
            requests: { cpu: 1, memory: 4Gi }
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
      topologySpreadConstraints:
        - maxSkew: 1
          minDomains: 3
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector: { matchLabels: { app: checkout } }
      containers:
        - name: checkout
          resources:
            requests: { cpu: 500m, memory: 1Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: payments }
spec:
  replicas: 6
  selector: { matchLabels: { app: payments } }
  template:
    metadata: { labels: { app: payments } }
    spec:
      priorityClassName: critical
      containers:
        - name: payments
          resources:
            requests: { cpu: 1800m, memory: 2Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 6
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: web
          resources:
            requests: { cpu: 250m, memory: 512Mi }
