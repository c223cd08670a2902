apiVersion: podfit/v1
kind: Scenario
spec:
  title: Many small nodes or a few large ones?
  notes: >-
    Small nodes each pay for the kubelet and three agents; large ones need a bigger spare. The Capacity tab finds,
    for each size, the fewest nodes that run everything with one node down. Raise the memory of logs, or change the
    prices, which are only an example, and see whether the winner changes.
  review:
    survive: node
    sizes:
      - { instanceType: m5.2xlarge, price: 0.4 }
      - { instanceType: m5.8xlarge, price: 1.6 }
---
apiVersion: podfit/v1
kind: NodePool
metadata: { name: general }
spec:
  count: 24
  zones: [zone-a, zone-b, zone-c]
  instanceType: m5.large
  price: 0.1
---
apiVersion: podfit/v1
kind: Reservation
metadata: { name: all-nodes }
spec:
  provider: eks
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
            requests: { cpu: 150m, memory: 400Mi }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: metrics }
spec:
  selector: { matchLabels: { app: metrics } }
  template:
    metadata: { labels: { app: metrics } }
    spec:
      containers:
        - name: metrics
          resources:
            requests: { cpu: 100m, memory: 200Mi }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: network }
spec:
  selector: { matchLabels: { app: network } }
  template:
    metadata: { labels: { app: network } }
    spec:
      containers:
        - name: network
          resources:
            requests: { cpu: 100m, memory: 128Mi }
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
            requests: { cpu: 1, memory: 4Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: checkout }
spec:
  replicas: 12
  selector: { matchLabels: { app: checkout } }
  template:
    metadata: { labels: { app: checkout } }
    spec:
      containers:
        - name: checkout
          resources:
            requests: { cpu: 600m, memory: 1536Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: catalogue }
spec:
  replicas: 12
  selector: { matchLabels: { app: catalogue } }
  template:
    metadata: { labels: { app: catalogue } }
    spec:
      containers:
        - name: catalogue
          resources:
            requests: { cpu: 500m, memory: 2Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 20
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
  replicas: 24
  selector: { matchLabels: { app: workers } }
  template:
    metadata: { labels: { app: workers } }
    spec:
      containers:
        - name: workers
          resources:
            requests: { cpu: 200m, memory: 768Mi }
