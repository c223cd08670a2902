import { formatRequirement, labelOf, meets, meetsAll, requirementsOf } from '../../scenario/selectors.ts';
import type { Labels, NodeSelectorTerm, Requirement } from '../../scenario/types.ts';
import { NONE } from '../collections.ts';
import type { Cluster } from './cluster.ts';
import type { NodeInfo } from './node-info.ts';

const UNKNOWN = 0;
const MATCH = 1;
const MISMATCH = 2;
const NO_VERDICTS = new Uint8Array(0);
/** A DaemonSet has a matcher for each node, asked about that node alone: too seldom to keep a verdict for every node. */
const WORTH_KEEPING = 16;

/** An empty term matches no node. */
export function termMatches({ matchExpressions, matchFields }: NodeSelectorTerm, node: NodeInfo): boolean {
  if (!matchExpressions?.length && !matchFields?.length) return false;
  if (matchFields) for (const requirement of matchFields) if (!meets(requirement, node.name)) return false;
  return meetsAll(matchExpressions ?? NONE, node.labels);
}

export const formatTerm = ({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm): string =>
  [...matchExpressions, ...matchFields].map(formatRequirement).join(', ') || 'an empty term';

/** A node selector and required node affinity. Labels never change in a run, so each verdict is kept. */
export class NodeMatcher {
  readonly id: number;
  private readonly nodes: readonly NodeInfo[];
  private readonly selector: readonly Requirement[];
  private readonly terms: readonly NodeSelectorTerm[] | undefined;
  private verdicts = NO_VERDICTS;
  private judged = 0;

  constructor(id: number, nodes: readonly NodeInfo[], selector?: Labels, terms?: readonly NodeSelectorTerm[]) {
    this.id = id;
    this.nodes = nodes;
    this.selector = selector ? requirementsOf({ matchLabels: selector }) : NONE;
    this.terms = terms;
  }

  matches(node: NodeInfo): boolean {
    if (!meetsAll(this.selector, node.labels)) return false;
    const { terms } = this;
    for (let index = 0; terms && index < terms.length; index++) if (termMatches(terms[index], node)) return true;
    return !terms;
  }

  /** Every node that matches. A term that names a label's values is tried only on the nodes that have them. */
  all(cluster: Cluster): Iterable<NodeInfo> {
    const likely = ({ matchExpressions }: NodeSelectorTerm): readonly NodeInfo[] => {
      const { key, values = NONE } = matchExpressions?.find(({ operator }) => operator === 'In') ?? {};
      return key === undefined ? this.nodes : values.flatMap((value) => cluster.nodesWith(key, value));
    };
    return new Set((this.terms?.flatMap(likely) ?? this.nodes).filter((node) => this.matches(node)));
  }

  /** 0 if the node matches and 1 if not. */
  mismatch(node: number): number {
    const verdict = node < this.verdicts.length ? this.verdicts[node] : UNKNOWN;
    return verdict === UNKNOWN ? this.judge(node) : verdict - MATCH;
  }

  /** Moves the nodes that match to the front, and returns how many they are. */
  retain(nodes: Int32Array, count: number): number {
    if (count >= WORTH_KEEPING) this.keepVerdicts();
    const { verdicts } = this;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      const verdict = node < verdicts.length ? verdicts[node] : UNKNOWN;
      nodes[kept] = node;
      kept += verdict === UNKNOWN ? 1 - this.judge(node) : MISMATCH - verdict;
    }
    return kept;
  }

  private keepVerdicts(): void {
    if (this.verdicts === NO_VERDICTS) this.verdicts = new Uint8Array(this.nodes.length);
  }

  private judge(node: number): number {
    const verdict = this.matches(this.nodes[node]) ? MATCH : MISMATCH;
    if (++this.judged >= WORTH_KEEPING) this.keepVerdicts();
    if (node < this.verdicts.length) this.verdicts[node] = verdict;
    return verdict - MATCH;
  }

  /** What a node lacks, a phrase for each part that fails. */
  mismatches(node: NodeInfo): string[] {
    const needs = (requirement: Requirement): string => {
      const value = labelOf(node.labels, requirement.key);
      return `${formatRequirement(requirement)} (${value === undefined ? 'no such label' : `has ${value}`})`;
    };
    const unmet = (requirements: readonly Requirement[] = []): string[] =>
      requirements.filter((one) => !meetsAll([one], node.labels)).map(needs);
    const phrases = unmet(this.selector).map((phrase) => `needs ${phrase}`);
    if (this.terms && !this.terms.some((term) => termMatches(term, node))) {
      const options = this.terms.map((term) => unmet(term.matchExpressions).join(' and ') || formatTerm(term));
      phrases.push(`needs ${options.join(' or ') || 'a term, and has none'}`);
    }
    return phrases;
  }
}
