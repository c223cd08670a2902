import { counted } from '../../../scenario/words.ts';
import { passed, TRAIT } from '../../framework/hints.ts';
import { type Filter, type Finding, type PluginFactory, UNRESOLVABLE } from '../../framework/plugin.ts';
import { type AffinityTerm, formatQuery } from '../../state/affinity-terms.ts';
import type { Cluster } from '../../state/cluster.ts';
import type { NodeInfo } from '../../state/node-info.ts';
import type { PodSet } from '../../state/pod-set.ts';
import type { Tally } from '../../state/tallies.ts';
import type { Template } from '../../state/template.ts';
import { NO_DOMAIN } from '../../state/topology.ts';
import { affinityScorer } from './inter-pod-affinity-score.ts';
import { domainPhrase } from './wording.ts';

/** Fails nodes whose domain holds a pod of the set. */
class RepelFilter implements Filter {
  readonly survivesEviction = true;
  private readonly tally: Tally;
  private readonly texts: readonly string[];
  private readonly detail: (pods: string, where: string) => string;

  constructor(tally: Tally, texts: readonly string[], detail: (pods: string, where: string) => string) {
    this.tally = tally;
    this.texts = texts;
    this.detail = detail;
  }

  check(node: number): number {
    return 1 - passed(this.tally.on(node));
  }

  retain(nodes: Int32Array, count: number): number {
    const { counts, total, topology } = this.tally;
    const { domainOf } = topology;
    if (total === 0) return count;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const node = nodes[i];
      if (counts[domainOf[node]] === 0) nodes[kept++] = node;
    }
    return kept;
  }

  reasons(): readonly string[] {
    return this.texts;
  }

  describe(node: NodeInfo): Finding[] {
    const detail = this.detail(counted(this.tally.on(node.index), 'pod'), domainPhrase(node, this.tally.topology.key));
    return [{ reason: this.texts.join(', '), cause: 'rule', detail }];
  }
}

/** A filter that searches can skip, and so is compiled only if something else asks. */
class RedundantFilter implements Filter {
  readonly redundant = true;
  readonly survivesEviction = true;
  private readonly compile: () => Filter;
  private compiled: Filter | undefined = undefined;

  constructor(compile: () => Filter) {
    this.compile = compile;
  }

  private get filter(): Filter {
    this.compiled ??= this.compile();
    return this.compiled;
  }

  check(node: number): number {
    return this.filter.check(node);
  }

  reasons(code: number): readonly string[] {
    return this.filter.reasons(code);
  }

  describe(node: NodeInfo, code: number): Finding[] {
    return this.filter.describe(node, code);
  }
}

/** Fails nodes whose domain holds no pod of the set, unless the pod is the first of its kind. */
class AttractFilter implements Filter {
  private readonly tally: Tally;
  private readonly term: AffinityTerm;
  private readonly texts: readonly string[];
  private readonly isFirst: () => boolean;
  private readonly firstNeedsLabel: boolean;

  constructor(
    tally: Tally,
    term: AffinityTerm,
    texts: readonly string[],
    isFirst: () => boolean,
    firstNeedsLabel: boolean,
  ) {
    this.tally = tally;
    this.term = term;
    this.texts = texts;
    this.isFirst = isFirst;
    this.firstNeedsLabel = firstNeedsLabel;
  }

  check(node: number): number {
    const domain = this.tally.topology.domainOf[node];
    if (this.tally.counts[domain] > 0) return 0;
    return this.isFirst() && (domain !== NO_DOMAIN || !this.firstNeedsLabel) ? 0 : UNRESOLVABLE;
  }

  reasons(): readonly string[] {
    return this.texts;
  }

  describe(node: NodeInfo): Finding[] {
    const { key, domainOf } = this.tally.topology;
    const detail =
      domainOf[node.index] === NO_DOMAIN
        ? `has no ${key} label, which pod affinity needs`
        : `needs a pod with ${formatQuery(this.term.query)} ${domainPhrase(node, key)}`;
    return [{ reason: this.texts.join(', '), cause: 'rule', detail }];
  }
}

const tallyOf = (cluster: Cluster, set: PodSet, { topologyKey }: AffinityTerm): Tally =>
  cluster.tallies.of(set, cluster.topology(topologyKey));
const required = ({ terms }: Template, anti: boolean): AffinityTerm[] =>
  terms.filter((term) => term.required && term.anti === anti);

const ownAntiAffinity = (cluster: Cluster, template: Template, texts: string[]): Filter[] =>
  required(template, true).map(
    (term) =>
      new RepelFilter(
        tallyOf(cluster, term.targets, term),
        texts,
        (pods, where) => `avoids ${formatQuery(term.query)}: ${pods} ${where}`,
      ),
  );

/** Anti-affinity is symmetric: running pods keep out the pods that their terms select. `checked` have been applied the other way. */
function existingAntiAffinity(
  cluster: Cluster,
  { sets }: Template,
  texts: string[],
  checked: readonly AffinityTerm[],
): Filter[] {
  return sets
    .flatMap(({ terms }) => terms.filter((term) => term.required && term.anti))
    .map((term) => {
      const compile = (): Filter =>
        new RepelFilter(
          cluster.tallies.of(term.holders, cluster.topology(term.repelKey)),
          texts,
          (pods, where) => `anti-affinity of ${pods} ${where} keeps out ${formatQuery(term.query)}`,
        );
      // Replicas that avoid each other, which is the usual case, have already ruled out the same nodes.
      return term.selectsHolders && checked.includes(term) ? new RedundantFilter(compile) : compile();
    });
}

/** Except on 1.9, a running pod counts only if it matches all the required terms at once. */
function jointAffinity(cluster: Cluster, template: Template): Filter[] {
  const terms = required(template, false);
  if (terms.length === 0) return [];
  const queries = terms.map(({ query }) => query);
  const set = cluster.podIndex.select({
    scopes: queries.flatMap(({ scopes }) => scopes),
    anyOf: queries.every(({ anyOf }) => anyOf.length) ? [queries.flatMap(({ anyOf }) => anyOf[0])] : [],
    skipTerminating: false,
  });
  const tallies = terms.map((term) => tallyOf(cluster, set, term));
  const matchesItself = template.sets.includes(set);
  const isFirst = (): boolean => matchesItself && tallies.every(({ total }) => total === 0);
  return terms.map(
    (term, index) =>
      new AttractFilter(tallies[index], term, ["node(s) didn't match pod affinity rules"], isFirst, true),
  );
}

export const interPodAffinity: PluginFactory = (cluster, args) => ({
  trait: TRAIT.podRules,
  filters: (template) => [
    ...jointAffinity(cluster, template),
    ...ownAntiAffinity(cluster, template, ["node(s) didn't match pod anti-affinity rules"]),
    ...existingAntiAffinity(
      cluster,
      template,
      ["node(s) didn't satisfy existing pods anti-affinity rules"],
      template.terms,
    ),
  ],
  scorer: affinityScorer(cluster, args, false),
});

const classic = (reason: string): string[] => ['MatchInterPodAffinity', reason];

/** 1.9 judges each required term by itself, and starts with the running pods' terms. */
export const matchInterPodAffinity: PluginFactory = (cluster, args) => ({
  trait: TRAIT.podRules,
  filters: (template) => [
    ...existingAntiAffinity(cluster, template, classic('ExistingPodsAntiAffinityRulesNotMatch'), []),
    ...required(template, false).map((term) => {
      const matchesItself = template.sets.includes(term.targets);
      const isFirst = (): boolean => matchesItself && term.targets.running === 0;
      return new AttractFilter(
        tallyOf(cluster, term.targets, term),
        term,
        classic('PodAffinityRulesNotMatch'),
        isFirst,
        false,
      );
    }),
    ...ownAntiAffinity(cluster, template, classic('PodAntiAffinityRulesNotMatch')),
  ],
  scorer: affinityScorer(cluster, args, true),
});
