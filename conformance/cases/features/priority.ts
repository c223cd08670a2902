import { LABEL } from '../../../src/scenario/names.ts';
import { startTime } from '../../recording.ts';
import { APPS, type DraftPod, type Feature, type World } from '../world.ts';

function addClass(world: World, name: string, value: number, fields: object = {}): void {
  world.add('scheduling.k8s.io/v1', 'PriorityClass', { name }, { value, ...fields });
}

export const preemption: Feature = {
  cluster(world) {
    addClass(world, 'scavenger', -20);
    addClass(world, 'batch', 100, { globalDefault: world.maybe(0.3, true) });
    addClass(world, 'service', 2000);
    addClass(world, 'urgent', 900_000);
    addClass(world, 'patient', 950_000, { preemptionPolicy: 'Never' });
    for (const app of world.subset(APPS, 0.4)) {
      const selector = world.oneOf<object>(
        { matchLabels: { app } },
        { matchLabels: { app } },
        { matchLabels: { rev: 'r1' } },
        {},
      );
      const status = { disruptionsAllowed: world.between(0, 2), observedGeneration: 1 };
      world.add('policy/v1', 'PodDisruptionBudget', { name: app }, { spec: { maxUnavailable: 1, selector }, status });
    }
  },
  pod(world, { spec }) {
    spec.priorityClassName = spec.nodeName
      ? world.oneOf('scavenger', 'batch', 'batch', 'service', undefined)
      : world.oneOf('batch', 'service', 'service', 'urgent', 'urgent', 'patient', 'system-cluster-critical', undefined);
    const requests = {
      cpu: `${world.between(4, spec.nodeName ? 18 : 30) * 100}m`,
      memory: `${world.between(2, 30) * 100}Mi`,
    };
    if (!spec.resources) spec.containers[0].resources = { requests };
  },
};

function terminate(pod: DraftPod): void {
  pod.metadata.deletionTimestamp = startTime(6, 0);
}

/** Terminating pods keep their room and their anti-affinity, but are not counted for spreading. */
export const terminating: Feature = {
  pod(world, pod) {
    if (pod.spec.nodeName && pod.status?.phase === 'Running' && world.odds(0.35)) terminate(pod);
  },
};

/** A dump taken during a preemption: `new-0` waits for a victim to go, and other pods carry nominations too. */
export const nominated: Feature = {
  cluster(world) {
    addClass(world, 'waiting', 500);
    // None of these preempts, which would wake the waiting pod.
    for (const value of [400, 500, 600]) addClass(world, `polite-${value}`, value, { preemptionPolicy: 'Never' });
    Object.assign(world.nodes[0].status.allocatable, { cpu: '8', memory: '32Gi' });
  },
  pod(world, pod) {
    const { spec, metadata } = pod;
    const home = world.nodes[0].metadata.name;
    if (metadata.name === 'old-0') {
      spec.nodeName = home;
      spec.containers[0].resources = { requests: { memory: '17Gi' } };
      const conditions = [{ type: 'DisruptionTarget', status: 'True', reason: 'PreemptionByScheduler' }];
      pod.status = { ...pod.status, phase: 'Running', ...{ conditions } };
      terminate(pod);
    } else if (metadata.name === 'new-0') {
      spec.priorityClassName = 'waiting';
      spec.nodeSelector = { [LABEL.hostname]: home };
      spec.containers[0].resources = { requests: { cpu: `${world.between(60, 75) * 100}m`, memory: '16Gi' } };
      spec.topologySpreadConstraints = undefined;
      pod.status = { phase: 'Pending', nominatedNodeName: home };
    } else if (!spec.nodeName) {
      spec.priorityClassName = `polite-${world.oneOf(400, 500, 600)}`;
      spec.containers[0].resources = { requests: { cpu: `${world.between(1, 15) * 100}m` } };
      if (world.odds(0.25)) pod.status = { phase: 'Pending', nominatedNodeName: world.anyNode() };
    }
  },
};

export const gates: Feature = {
  pod(world, { spec }) {
    if (!spec.nodeName && world.odds(0.15)) spec.schedulingGates = [{ name: 'vendor.test/quota' }];
  },
};
