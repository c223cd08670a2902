import type { Run, Task } from '../../engine/types.ts';
import { applyEdit } from '../../scenario/edit.ts';
import { counted } from '../../scenario/words.ts';
import { effectOf } from '../effect.ts';
import { fleetOf } from '../fleet.ts';
import { shortId } from '../phrases.ts';
import { rerun } from '../rerun.ts';
import { CAVEATS } from './demand.ts';
import type { Proposal, Saving, Savings } from './types.ts';

/** A smaller share of the bill is within the luck of the scheduler's ties. */
const MIN_SAVING = 0.005;

/** What a variant does worse than the run. */
export function harmIn(before: Run, after: Run): string | undefined {
  const { displaced, broken, doubt } = effectOf(before, after);
  if (broken.length > 0) return `“${broken[0]}” would fail.`;
  if (displaced.length > 0)
    return `${shortId(displaced[0].workload)} would lose ${counted(displaced[0].count, 'pod')}.`;
  const step = after.steps.find(({ outcome }, index) => outcome !== 'done' && outcome !== before.steps[index].outcome);
  if (step) return `“${step.title}” would not finish. ${step.message}`;
  return doubt?.message;
}

/** Plays changes to one run, and weighs each against it. */
export class Trials {
  readonly rejected: Savings['rejected'] = [];
  count = 0;
  readonly run: Run;
  private readonly cost: number;

  constructor(run: Run, cost: number) {
    this.run = run;
    this.cost = cost;
  }

  *play({ edit }: Proposal): Task<Run> {
    this.count++;
    return yield* rerun(applyEdit(this.run.scenario, edit));
  }

  judge(proposal: Proposal, variant: Run): Saving | undefined {
    const { cost, nodes } = fleetOf(variant);
    if (cost === undefined || cost > (1 - MIN_SAVING) * this.cost) return undefined;
    const reason = harmIn(this.run, variant);
    if (reason) this.rejected.push({ title: proposal.title, reason });
    if (reason) return undefined;
    const isConcentrated = 2 * nodes <= fleetOf(this.run).nodes && proposal.kind !== 'consolidation';
    const caveat = [proposal.caveat, isConcentrated && CAVEATS.fewerNodes].filter(Boolean).join(' ') || undefined;
    return { ...proposal, caveat, cost, nodes, saving: this.cost - cost };
  }

  *verify(proposal: Proposal): Task<Saving | undefined> {
    return this.judge(proposal, yield* this.play(proposal));
  }

  *verifyAll(proposals: readonly Proposal[]): Task<Saving[]> {
    const savings: (Saving | undefined)[] = [];
    for (const proposal of proposals) savings.push(yield* this.verify(proposal));
    return savings.filter((one) => one !== undefined).sort((a, b) => a.cost - b.cost);
  }
}
