/** Past these, input is refused at once. Kubernetes itself supports 5,000 nodes and 150,000 pods. */
export const LIMITS = {
  nodes: 20_000,
  pods: 500_000,
  /** Distinct resource names that one pod may ask for; a failed fit is a bit for each. */
  resourcesPerPod: 24,
} as const;
