apiVersion: podfit/v1
kind: Scenario
spec:
  title: Is the GPU pool really dedicated?
  notes: >-
    The pool is tainted, yet the crawler runs there and the log agent does not: the Capacity tab shows why. Six
    one-GPU notebooks then leave ten GPUs free, but no node with the eight that training needs. Give the second step's
    Job the training priority and see who is evicted, or switch to Pack. Mend both tolerations, and Export has the patches.
  imported: true
  steps:
    - apply:
        apiVersion: batch/v1
        kind: Job
        metadata: { name: notebooks }
        spec:
          parallelism: 6
          template:
            metadata: { labels: { app: notebooks } }
            spec:
              tolerations: [{ key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }]
              containers:
                - name: notebook
                  resources:
                    requests: { cpu: 8, memory: 64Gi }
                    limits: { nvidia.com/gpu: 1 }
    - apply:
        apiVersion: batch/v1
        kind: Job
        metadata: { name: train }
        spec:
          template:
            metadata: { labels: { app: train } }
            spec:
              tolerations: [{ key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }]
              containers:
                - name: train
                  resources:
                    requests: { cpu: 48, memory: 512Gi }
                    limits: { nvidia.com/gpu: 8 }
  checks:
    - onlyOn: { workload: [default/notebooks, default/train], nodes: { podfit/pool: gpu }, exclusive: true }
    - running: { workload: default/train, atLeast: 1 }
    - running: { workload: default/logs, atLeast: 5 }
---
apiVersion: podfit/v1
kind: NodePool
metadata: { name: general }
spec:
  count: 3
  instanceType: m5.xlarge
---
apiVersion: podfit/v1
kind: NodePool
metadata: { name: gpu }
spec:
  count: 2
  instanceType: p4d.24xlarge
  taints: [{ key: nvidia.com/gpu, effect: NoSchedule }]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: training }
value: 1000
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
            requests: { cpu: 750m, memory: 2Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: crawler }
spec:
  replicas: 3
  selector: { matchLabels: { app: crawler } }
  template:
    metadata: { labels: { app: crawler } }
    spec:
      tolerations: [{ operator: Exists }]
      containers:
        - name: crawler
          resources:
            requests: { cpu: 1, memory: 3Gi }
