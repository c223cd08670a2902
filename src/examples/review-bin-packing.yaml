apiVersion: podfit/v1
kind: Scenario
spec:
  title: Should we switch to bin packing?
  notes: >-
    The baseline uses the default scheduler; the proposal scores nodes with MostAllocated. The Compare tab shows what
    that gains and whether it is luck. Fewer nodes empty than one might hope: select a pod that opened a new node to
    see which plugin outvoted the resource score, then raise the weight of NodeResourcesFit.
  baseline:
    added: [{ kind: KubeSchedulerConfiguration }]
---
apiVersion: podfit/v1
kind: NodePool
metadata: { name: general }
spec:
  count: 12
  zones: [zone-a, zone-b, zone-c]
  instanceType: m5.xlarge
  price: 0.2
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
            requests: { cpu: 1500m, memory: 6Gi }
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
            requests: { cpu: 500m, memory: 1Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: catalogue }
spec:
  replicas: 4
  selector: { matchLabels: { app: catalogue } }
  template:
    metadata: { labels: { app: catalogue } }
    spec:
      containers:
        - name: catalogue
          resources:
            requests: { cpu: 750m, memory: 3Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 8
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
metadata: { name: workers }
spec:
  replicas: 6
  selector: { matchLabels: { app: workers } }
  template:
    metadata: { labels: { app: workers } }
    spec:
      containers:
        - name: workers
          resources:
            requests: { cpu: 600m, memory: 2Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: reports }
spec:
  replicas: 2
  selector: { matchLabels: { app: reports } }
  template:
    metadata: { labels: { app: reports } }
    spec:
      containers:
        - name: reports
          resources:
            requests: { cpu: 1, memory: 5Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: mail }
spec:
  replicas: 2
  selector: { matchLabels: { app: mail } }
  template:
    metadata: { labels: { app: mail } }
    spec:
      containers:
        - name: mail
          resources:
            requests: { cpu: 200m, memory: 256Mi }
---
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - pluginConfig:
      - name: NodeResourcesFit
        args:
          scoringStrategy: { type: MostAllocated }
