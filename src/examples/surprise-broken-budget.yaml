apiVersion: podfit/v1
kind: Scenario
spec:
  title: A budget that did not protect
  lesson:
    pages:
      - title: A budget that did not protect
        text: |
          The budget for `db` allows no disruption, and `urgent` preempts it all the same. The scheduler prefers
          victims with no budget, but takes what there is.

          **Try:** give `db` the same priority class.

          Based on [kubernetes/kubernetes#91492](https://github.com/kubernetes/kubernetes/issues/91492).
        view: { pod: default/urgent }
        highlight: preemption
---
apiVersion: v1
kind: Node
metadata:
  name: worker
  labels: { kubernetes.io/hostname: worker }
status: { capacity: { cpu: 4, memory: 8Gi, pods: 110 } }
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: high }
value: 1000
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: db }
spec: { minAvailable: 1, selector: { matchLabels: { app: db } } }
---
apiVersion: v1
kind: Pod
metadata: { name: db, labels: { app: db } }
spec:
  nodeName: worker
  containers: [{ name: db, resources: { requests: { cpu: 3, memory: 4Gi } } }]
status: { phase: Running }
---
apiVersion: v1
kind: Pod
metadata: { name: urgent }
spec:
  priorityClassName: high
  containers: [{ name: urgent, resources: { requests: { cpu: 2, memory: 2Gi } } }]
