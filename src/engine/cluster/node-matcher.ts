import { formatRequirement, labelOf, meets, meetsAll, requirementsOf } from '../../scenario/selectors.ts';
import type { Labels, NodeSelectorTerm, Requirement } from '../../scenario/types.ts';
import { NONE } from '../collections.ts';
import type { NodeInfo } from './node-info.ts';

const [UNKNOWN, MATCH, MISMATCH] = [0, 1, 2];

/** An empty term matches no node. */
export function termMatches({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm, node: NodeInfo): boolean {
  return (
    matchExpressions.length + matchFields.length > 0 &&
    meetsAll(matchExpressions, node.labels) &&
    matchFields.every((requirement) => meets(requirement, node.name))
  );
}

export const formatTerm = ({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm): string =>
  [...matchExpressions, ...matchFields].map(formatRequirement).join(', ') || 'an empty term';

/** A node selector and required node affinity. Labels never change in a run, so each verdict is kept. */
export class NodeMatcher {
  readonly id: number;
  private readonly nodes: readonly NodeInfo[];
  private readonly selector: readonly Requirement[];
  private readonly terms: readonly NodeSelectorTerm[] | undefined;
  private verdicts: Uint8Array | undefined;

  constructor(id: number, nodes: readonly NodeInfo[], selector?: Labels, terms?: readonly NodeSelectorTerm[]) {
    this.id = id;
    this.nodes = nodes;
    this.selector = selector ? requirementsOf({ matchLabels: selector }) : NONE;
    this.terms = terms;
  }

  matches(node: NodeInfo): boolean {
    return meetsAll(this.selector, node.labels) && (this.terms?.some((term) => termMatches(term, node)) ?? true);
  }

  /** Sets `codes[i]` to `code` for each of the nodes that does not match. */
  mark(nodes: Int32Array, count: number, codes: Int32Array, code: number): boolean {
    // A DaemonSet has a matcher for each node, and each is asked about that node alone.
    if (count === 1 && !this.verdicts) {
      if (!this.matches(this.nodes[nodes[0]])) codes[0] = code;
      return codes[0] !== 0;
    }
    this.verdicts ??= new Uint8Array(this.nodes.length);
    const { verdicts } = this;
    let seen = 0;
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      if (verdicts[node] === UNKNOWN) verdicts[node] = this.matches(this.nodes[node]) ? MATCH : MISMATCH;
      const mismatch = verdicts[node] - MATCH;
      codes[i] = -mismatch & code;
      seen |= mismatch;
    }
    return seen !== 0;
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
