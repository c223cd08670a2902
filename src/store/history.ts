import type { Scenario } from '../scenario/types.ts';
import { commonEnds } from '../worker/patch.ts';

const MAX_STEPS = 200;
/** Roughly, how many objects the history may keep alive. */
const MAX_WEIGHT = 1_000_000;
/** A place in an array costs about this share of an object. */
const SLOT_WEIGHT = 1 / 50;

interface Entry {
  scenario: Scenario;
  weight: number;
}

/** Earlier and later scenarios. They share whatever did not change, so most entries cost one array. */
export class History {
  private past: Entry[] = [];
  private future: Entry[] = [];
  private gesture: string | undefined;

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  record(before: Scenario, after: Scenario, gesture?: string): void {
    const continues = gesture !== undefined && gesture === this.gesture;
    this.gesture = gesture;
    if (continues) return;
    const { head, tail } = commonEnds(before.objects, after.objects);
    const { length } = before.objects;
    this.future = [];
    this.past.push({ scenario: before, weight: length * SLOT_WEIGHT + length - head - tail });
    let total = this.past.reduce((sum, { weight }) => sum + weight, 0);
    while (this.past.length > MAX_STEPS || (total > MAX_WEIGHT && this.past.length > 1)) {
      total -= this.past.shift()?.weight ?? 0;
    }
  }

  endGesture(): void {
    this.gesture = undefined;
  }

  undo(present: Scenario): Scenario {
    return this.move(this.past, this.future, present);
  }

  redo(present: Scenario): Scenario {
    return this.move(this.future, this.past, present);
  }

  private move(from: Entry[], to: Entry[], present: Scenario): Scenario {
    this.endGesture();
    const entry = from.pop();
    if (entry) to.push({ scenario: present, weight: entry.weight });
    return entry?.scenario ?? present;
  }
}
