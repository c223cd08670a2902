import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { KubernetesVersion, Metadata, Pod } from '../src/scenario/types.ts';

/** An object as the API server takes it, which is more than a scenario keeps. */
export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata?: Metadata;
  spec?: object;
  status?: object;
}

export interface Case {
  name: string;
  version: KubernetesVersion;
  theme: string;
  /** Pods without a node are submitted one at a time, in this order. */
  objects: Manifest[];
  /** Each decision depends on where the last search stopped, so the pods can only be replayed together. */
  sequence?: boolean;
}

/** What became of one pod. */
export interface Decision {
  pod: string;
  node: string | null;
  /** For each feasible node, when there were several. */
  totals?: Record<string, number>;
  /** By node and plugin; 1.9 does not log them. */
  scores?: Record<string, Record<string, number>>;
  preempted?: string[];
  /** The scheduler's reason for leaving it Pending. It was then withdrawn, unless it is `nominated`. */
  message?: string;
  /** It is still waiting for this node, and holds room there. */
  nominated?: string;
  /** The API server's reason for not creating it. */
  refused?: string;
  /** No scheduler ever looked at it. */
  held?: boolean;
  /** The claims and volumes that were bound for it, as they then stood. */
  bound?: Manifest[];
}

export interface Recording extends Case {
  steps?: Decision[];
  /** The pods that kube-controller-manager made. */
  made?: Pod[];
  /** The output of `kubectl describe nodes` and `kubectl get -o json`. */
  kubectl?: { describe: string; dump: string };
}

export const isPod = (object: Manifest): object is Pod => object.kind === 'Pod';
export const isUnplaced = (object: Manifest): object is Pod => isPod(object) && !object.spec.nodeName;
export const isConfig = ({ kind }: Manifest): boolean => kind === 'KubeSchedulerConfiguration' || kind === 'Policy';
export const idOf = ({ metadata }: Manifest): string => `${metadata?.namespace ?? 'default'}/${metadata?.name}`;

/** Preemption orders its victims by age, so no two pods start together. */
export const startTime = (month: number, minute: number): string =>
  `${new Date(Date.UTC(2025, month, 1, 0, minute)).toISOString().slice(0, 19)}Z`;

/** The pod once decision number `index` has put it on a node. */
export const runningOn = (pod: Pod, nodeName: string, index: number): Pod => ({
  ...pod,
  spec: { ...pod.spec, nodeName },
  status: { phase: 'Running', startTime: startTime(5, index) },
});

/** One JSON object a line, gzipped if the name says so. */
export function readRecordings(file: string): Recording[] {
  const bytes = readFileSync(file);
  const lines = (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export function writeRecordings(file: string, recordings: Recording[]): void {
  const text = recordings.map((recording) => `${JSON.stringify(recording)}\n`).join('');
  writeFileSync(file, file.endsWith('.gz') ? gzipSync(text, { level: 9 }) : text);
}
