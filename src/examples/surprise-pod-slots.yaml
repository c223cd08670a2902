apiVersion: podfit/v1
kind: Scenario
spec:
  title: Too many pods on an empty node
  lesson:
    pages:
      - title: Too many pods on an empty node
        text: |
          There is CPU and memory to spare. But where pods take their addresses from the machine’s network
          interfaces, a tiny machine has very few, and the system’s own pods hold them all.

          **Try:** raise the node’s pod capacity, as a larger machine would.

          Based on [k-mitevski/terraform-k8s#2](https://github.com/k-mitevski/terraform-k8s/issues/2).
        view: { pod: default/ingress }
        highlight: rejections
---
apiVersion: v1
kind: Node
metadata:
  name: micro
  labels: { kubernetes.io/hostname: micro }
status: { capacity: { cpu: 1, memory: 1Gi, pods: 4 } }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: network }
spec:
  selector: { matchLabels: { app: network } }
  template:
    metadata: { labels: { app: network } }
    spec:
      containers: [{ name: network, resources: { requests: { cpu: 25m } } }]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: proxy }
spec:
  selector: { matchLabels: { app: proxy } }
  template:
    metadata: { labels: { app: proxy } }
    spec:
      containers: [{ name: proxy, resources: { requests: { cpu: 100m } } }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: dns }
spec:
  replicas: 2
  selector: { matchLabels: { app: dns } }
  template:
    metadata: { labels: { app: dns } }
    spec:
      containers: [{ name: dns, resources: { requests: { cpu: 100m, memory: 70Mi } } }]
---
apiVersion: v1
kind: Pod
metadata: { name: ingress }
spec:
  containers: [{ name: ingress, resources: { requests: { cpu: 100m, memory: 90Mi } } }]
