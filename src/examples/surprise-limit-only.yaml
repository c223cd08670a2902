apiVersion: podfit/v1
kind: Scenario
spec:
  title: A limit that became a request
  lesson:
    pages:
      - title: A limit that became a request
        text: |
          The namespace has a small default request, and `plain` gets it. `capped` sets only a limit, and that is
          copied into its request before the LimitRange is consulted. It no longer fits.

          **Try:** give `capped` a request of its own.

          Based on [kubernetes/website#7734](https://github.com/kubernetes/website/issues/7734).
        view: { pod: default/capped }
        highlight: request
---
apiVersion: v1
kind: Node
metadata:
  name: worker
  labels: { kubernetes.io/hostname: worker }
status: { capacity: { cpu: 2, memory: 4Gi, pods: 110 } }
---
apiVersion: v1
kind: LimitRange
metadata: { name: defaults }
spec: { limits: [{ type: Container, defaultRequest: { memory: 512Mi } }] }
---
apiVersion: v1
kind: Pod
metadata: { name: plain }
spec:
  containers: [{ name: plain }]
---
apiVersion: v1
kind: Pod
metadata: { name: capped }
spec:
  containers: [{ name: capped, resources: { limits: { memory: 4Gi } } }]
