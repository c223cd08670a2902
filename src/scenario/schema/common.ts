import * as z from 'zod';
import { ANNOTATION } from '../names.ts';
import { quantityError } from '../quantity.ts';

// The page's Content-Security-Policy forbids eval, and reports even zod's probe for it.
z.config({ jitless: true });

// Every schema drops the keys that it does not name, which is what keeps a scenario to scheduling fields.

export const count = z.int().min(0);
export const labels = z.record(z.string(), z.string());
export type Labels = z.output<typeof labels>;

/** YAML reads `cpu: 0.5` as a number; a scenario holds every quantity as text. */
export const text = z.union([z.string(), z.number()]).transform((value) => String(value).trim());

export const kubernetesVersion = text.pipe(z.enum(['1.34', '1.9']));

export const bytes = text.superRefine((value, context) => {
  const message = quantityError('memory', value);
  if (message) context.addIssue({ code: 'custom', message });
});

export const resourceList = z.record(z.string(), text).superRefine((list, context) => {
  for (const resource in list) {
    // Amounts are plain objects, which inherit such names.
    const message =
      resource in Object.prototype ? `"${resource}" is not a resource.` : quantityError(resource, list[resource]);
    if (message) context.addIssue({ code: 'custom', message, path: [resource] });
  }
});
export type ResourceList = z.output<typeof resourceList>;

export const intOrPercent = z.union([
  count,
  z.string().regex(/^\d+%$/, 'Write a whole number or a percentage, like 25%.'),
]);
export type IntOrPercent = z.output<typeof intOrPercent>;

export const labelSelector = z.object({
  matchLabels: labels.optional(),
  matchExpressions: z
    .array(
      z.object({
        key: z.string(),
        operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist']),
        values: z.array(z.string()).optional(),
      }),
    )
    .optional(),
});
export type LabelSelector = z.output<typeof labelSelector>;

const nodeSelectorRequirement = z.object({
  key: z.string(),
  operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt']),
  values: z.array(z.string()).optional(),
});
export type Requirement = z.output<typeof nodeSelectorRequirement>;

export const nodeSelectorTerm = z.object({
  matchExpressions: z.array(nodeSelectorRequirement).optional(),
  matchFields: z.array(nodeSelectorRequirement).optional(),
});
export type NodeSelectorTerm = z.output<typeof nodeSelectorTerm>;
export const nodeSelector = z.object({ nodeSelectorTerms: z.array(nodeSelectorTerm) });

const ownerReference = z.object({
  apiVersion: z.string().optional(),
  kind: z.string(),
  name: z.string(),
  uid: z.string().optional(),
  controller: z.boolean().optional(),
});
export type OwnerReference = z.output<typeof ownerReference>;

const flag = z.string().optional();
const annotations = z.object({
  [ANNOTATION.admitted]: flag,
  [ANNOTATION.memoryUsage]: bytes.optional(),
  [ANNOTATION.diskUsage]: bytes.optional(),
  [ANNOTATION.mirror]: flag,
  [ANNOTATION.preferAvoidPods]: flag,
  [ANNOTATION.defaultStorageClass]: flag,
  [ANNOTATION.betaStorageClass]: flag,
  [ANNOTATION.selectedNode]: flag,
});
export type Annotations = z.output<typeof annotations>;

export const templateMetadata = z.object({ labels: labels.optional(), annotations: annotations.optional() });
export const metadata = z.object({
  name: z.string().min(1),
  namespace: z.string().optional(),
  ...templateMetadata.shape,
  ownerReferences: z.array(ownerReference).optional(),
  deletionTimestamp: z.string().optional(),
});
export type Metadata = z.output<typeof metadata>;

interface Head<Kind extends string> {
  apiVersion: z.ZodDefault<z.ZodString>;
  kind: z.ZodLiteral<Kind>;
}

/** `apiVersion` and `kind`. Old API versions are accepted: the scheduling fields have not moved. */
export const head = <Kind extends string>(apiVersion: string, kind: Kind): Head<Kind> => ({
  apiVersion: z.string().default(apiVersion),
  kind: z.literal(kind),
});
