/** Requested over allocatable. Above 1 when listed pods overfill a node. */
export const fillOf = (requested = 0, allocatable = 0): number =>
  allocatable > 0 ? requested / allocatable : Math.sign(requested);
