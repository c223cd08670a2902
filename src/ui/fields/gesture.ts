import { useMemo } from 'react';

let active: string | undefined;
let started = 0;

/** The drag or spell of typing whose `onChange` is running now, if any. */
export const activeGesture = (): string | undefined => active;

export interface Gesture {
  /** Runs `change` as a part of this gesture, which starts if it has not. */
  run(change: () => void): void;
  end(): void;
}

/** Marks changes as one gesture without passing anything through the forms between a field and the store. */
export function useGesture(): Gesture {
  return useMemo(() => {
    let id: string | undefined;
    return {
      run(change) {
        id ??= `field-${++started}`;
        active = id;
        try {
          change();
        } finally {
          active = undefined;
        }
      },
      end() {
        id = undefined;
      },
    };
  }, []);
}
