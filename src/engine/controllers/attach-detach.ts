import { remember } from '../../scenario/remember.ts';
import { POD_CHANGE, type Reconciler } from '../framework/reconciler.ts';
import type { Claim } from '../state/claim.ts';
import type { NodeInfo } from '../state/node-info.ts';
import { bySerial, type PodInfo, type PodStatus } from '../state/pod-info.ts';
import type { World } from './world.ts';

export const ATTACH_FAILED = 'FailedAttachVolume';

/** Whether its disk can be attached to only one node at a time. */
function isExclusive({ volume, spec }: Claim): boolean {
  const modes = volume?.source.spec.accessModes ?? spec.accessModes ?? [];
  return modes.length > 0 && !modes.includes('ReadWriteMany') && !modes.includes('ReadOnlyMany');
}

/** Holds back a pod whose ReadWriteOnce disk is attached to another node, until the pods there have gone. */
export class AttachDetachController implements Reconciler {
  readonly watches = POD_CHANGE.withClaims;
  private readonly world: World;
  /** The pods that have been on a node with each claim. Those with no node now are passed over. */
  private readonly users = new Map<Claim, PodInfo[]>();
  private readonly released = new Set<Claim>();

  constructor(world: World) {
    this.world = world;
  }

  /** Why the pod cannot start on the node, in the controller's words. */
  conflict(pod: PodInfo, node: NodeInfo): string | undefined {
    for (const claim of pod.template.claims) {
      if (claim.users === 0 || !isExclusive(claim)) continue;
      const holders = this.usersOf(claim).filter((user) => user.node !== node && user.reason !== ATTACH_FAILED);
      if (holders.length === 0) continue;
      const volume = claim.volume?.source.metadata.name ?? claim.spec.volumeName ?? claim.name;
      return `Multi-Attach error for volume "${volume}" Volume is already used by pod(s) ${holders.map(({ name }) => name).join(', ')}`;
    }
    return undefined;
  }

  podChanged(pod: PodInfo, { node, previous, reason, message = '' }: PodStatus): void {
    const { claims } = pod.template;
    if (claims.length === 0 || Boolean(node) === Boolean(previous?.node)) return;
    if (node && reason === ATTACH_FAILED)
      this.world.journal.record({
        type: 'Warning',
        reason,
        message,
        object: `pod/${pod.name}`,
        pod: pod.id,
        node: node.name,
      });
    for (const claim of claims) {
      if (node)
        this.world.journal.push(
          remember(this.users, claim, (): PodInfo[] => []),
          pod,
        );
      else if (claim.users > 0 && isExclusive(claim)) {
        this.released.add(claim);
        this.world.manager.wake(this);
      }
    }
  }

  reconcile(): void {
    for (const claim of this.released) {
      this.released.delete(claim);
      for (const pod of this.usersOf(claim)) if (pod.reason === ATTACH_FAILED) this.world.kubelets.restart(pod);
    }
  }

  clear(): void {
    this.released.clear();
  }

  private usersOf(claim: Claim): PodInfo[] {
    return (this.users.get(claim) ?? []).filter(({ node }) => node).sort(bySerial);
  }
}
