import * as z from 'zod';
import { count, head, labels, metadata, resourceList, text } from './common.ts';

export const kubeletSettings = z.object({
  kubeReserved: resourceList.optional(),
  systemReserved: resourceList.optional(),
  evictionHard: z.record(z.string(), text).optional(),
  maxPods: count.optional(),
});
export type KubeletSettings = z.output<typeof kubeletSettings>;

export const reservation = z.object({
  ...head('podfit/v1', 'Reservation'),
  metadata,
  spec: z.object({
    nodeSelector: labels.optional(),
    provider: z.string().optional(),
    kubelet: kubeletSettings.optional(),
    whatIf: z.boolean().optional(),
  }),
});
export type Reservation = z.output<typeof reservation>;
