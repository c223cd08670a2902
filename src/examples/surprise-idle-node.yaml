apiVersion: podfit/v1
kind: Scenario
spec:
  title: An idle node that is full
  lesson:
    pages:
      - title: An idle node that is full
        text: |
          However idle `sleepy` may be, its pods have requested nearly all of the node. The scheduler adds up
          requests and never looks at use, so `store` stays Pending.

          **Try:** lower what `sleepy` requests.

          Based on [minio/minio#18991](https://github.com/minio/minio/issues/18991).
        view: { pod: default/store }
        highlight: rejections
---
apiVersion: v1
kind: Node
metadata:
  name: worker
  labels: { kubernetes.io/hostname: worker }
status: { capacity: { cpu: 4, memory: 8Gi, pods: 110 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: sleepy }
spec:
  replicas: 3
  selector: { matchLabels: { app: sleepy } }
  template:
    metadata: { labels: { app: sleepy } }
    spec:
      containers: [{ name: sleepy, resources: { requests: { cpu: 1200m, memory: 256Mi } } }]
---
apiVersion: v1
kind: Pod
metadata: { name: store }
spec:
  containers: [{ name: store, resources: { requests: { cpu: 1, memory: 1Gi } } }]
