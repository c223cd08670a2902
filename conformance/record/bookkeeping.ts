import type { Manifest } from '../recording.ts';

const BOOKKEEPING = ['managedFields', 'resourceVersion', 'creationTimestamp', 'selfLink', 'lastPhaseTransitionTime'];

/** A live object, less the fields that would only swell a recording. */
export const withoutBookkeeping = <Live extends Manifest>(object: Live): Live =>
  JSON.parse(JSON.stringify(object, (key, value) => (BOOKKEEPING.includes(key) ? undefined : value)));
