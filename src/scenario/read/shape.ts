import * as z from 'zod';
import { scenarioObject } from '../schema/objects.ts';

/** A schema laid out for walking. */
export interface Shape {
  /** Without its optional wrapper. */
  schema: z.ZodType;
  required: boolean;
  /** Of an object. */
  fields?: ReadonlyMap<string, Shape>;
  /** Whether the object allows no other fields. */
  strict?: boolean;
  /** Of an object that may be of any kind: the shape of each. */
  kinds?: ReadonlyMap<unknown, Shape>;
  /** Of an array. */
  element?: Shape;
  /** For a record: whether its values are labels, as against quantities. */
  record?: 'labels' | 'other';
}

const shapes = new WeakMap<z.core.$ZodType, Shape>();

export function shapeOf(given: z.core.$ZodType): Shape {
  let shape = shapes.get(given);
  if (shape) return shape;
  const required = !(given instanceof z.ZodOptional);
  const schema = (given instanceof z.ZodOptional ? given.unwrap() : given) as z.ZodType;
  const inner = schema instanceof z.ZodDefault ? schema.unwrap() : schema;
  shape = { schema, required };
  if (inner instanceof z.ZodObject) {
    shape.fields = new Map(Object.entries(inner.shape).map(([key, field]) => [key, shapeOf(field)]));
    shape.strict = inner.def.catchall instanceof z.ZodNever;
  }
  if (inner === scenarioObject)
    shape.kinds = new Map(scenarioObject.options.map((option) => [option.shape.kind.value, shapeOf(option)]));
  if (inner instanceof z.ZodArray) shape.element = shapeOf(inner.element);
  if (inner instanceof z.ZodRecord) shape.record = inner.valueType instanceof z.ZodString ? 'labels' : 'other';
  shapes.set(given, shape);
  return shape;
}

/** Whether the shape is no more than its fields, so that they can be validated one by one. */
export const isPlainObject = ({ schema }: Shape): boolean =>
  schema instanceof z.ZodObject && !schema.def.checks?.length;
