import type { CheckResult, Run } from '../../engine/types.ts';
import { breaches } from '../../scenario/lesson.ts';

const MOST_BREACHES = 3;

export interface Verdict {
  /** The page that was judged. */
  page: number | undefined;
  solved: boolean;
  checks: Omit<CheckResult, 'check'>[];
  breaches: string[];
}

/** A challenge is solved when every check holds and its rules were kept. */
export function verdict({ scenario, checks }: Run): Verdict {
  const broken = breaches(scenario).slice(0, MOST_BREACHES);
  return {
    page: scenario.spec.lesson?.progress?.page,
    solved: broken.length === 0 && checks.every(({ passed }) => passed),
    checks: checks.map(({ check, ...summary }) => summary),
    breaches: broken,
  };
}
