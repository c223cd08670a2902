import type { ReactNode } from 'react';
import type { PluginArgs } from '../../../scenario/types.ts';
import { at, type Bound, changed } from '../../fields/bound.ts';
import { FieldRow } from '../../fields/Field.tsx';
import { ListField } from '../../fields/ListField.tsx';
import { NumberField } from '../../fields/NumberField.tsx';
import { SelectField } from '../../fields/SelectField.tsx';
import { labelKeyError } from '../../fields/syntax.ts';
import { TextField } from '../../fields/TextField.tsx';
import { namesIn, useVocabulary } from '../forms/vocabulary.ts';
import styles from './scheduler.module.css';

type Scoring = NonNullable<PluginArgs['scoringStrategy']>;
type Shape = NonNullable<Scoring['requestedToCapacityRatio']>['shape'];
type Weights = Scoring['resources'];

const TYPES = [
  { value: 'LeastAllocated', label: 'Spread (LeastAllocated)' },
  { value: 'MostAllocated', label: 'Pack (MostAllocated)' },
  { value: 'RequestedToCapacityRatio', label: 'Shape (RequestedToCapacityRatio)' },
] as const;
const MEANINGS = {
  LeastAllocated: 'Emptier nodes score higher.',
  MostAllocated: 'Fuller nodes score higher, which leaves others empty.',
  RequestedToCapacityRatio: 'You say what each level of fullness scores.',
};
const FIRST_SHAPE: Shape = [
  { utilization: 0, score: 0 },
  { utilization: 80, score: 10 },
  { utilization: 100, score: 0 },
];
const DEFAULT_WEIGHTS = ['cpu', 'memory'].map((name) => ({ name, weight: 1 }));

/** A picture of the points that are listed below it. The score is level before the first and after the last. */
function ShapePlot({ shape }: { shape: Shape }): ReactNode {
  const points = shape.map(({ utilization, score }) => [2 * utilization, 60 - 6 * score]);
  const line = [[0, points[0][1]], ...points, [200, points[points.length - 1][1]]].join(' ');
  return (
    <svg
      className={styles.plot}
      viewBox="-18 -6 224 82"
      role="img"
      aria-label="Score against how full the node would be"
    >
      <path d="M0 0H200M0 30H200M0 60H200" />
      <polygon points={`0,60 ${line} 200,60`} />
      <polyline points={line} />
      {points.map(([x, y]) => (
        <circle key={x} cx={x} cy={y} r={2.5} />
      ))}
      <g textAnchor="end">
        <text x={-6} y={3}>
          10
        </text>
        <text x={-6} y={63}>
          0
        </text>
        <text x={204} y={74}>
          100% full
        </text>
      </g>
      <text y={74}>empty</text>
    </svg>
  );
}

/** Halfway along the widest gap, on the line, so that adding a point changes little. */
function newPoint(shape: Shape): Shape[number] {
  const ends = [{ ...shape[0], utilization: -1 }, ...shape, { ...shape[shape.length - 1], utilization: 101 }];
  const gaps = ends.slice(1).map((end, index) => end.utilization - ends[index].utilization);
  const [from, to] = ends.slice(gaps.indexOf(Math.max(...gaps)));
  return {
    utilization: Math.round((from.utilization + to.utilization) / 2),
    score: Math.round((from.score + to.score) / 2),
  };
}

function ShapeField({ value: shape, onChange }: Bound<Shape>): ReactNode {
  return (
    <>
      <ShapePlot shape={shape} />
      <ListField
        label="Shape"
        hideLabel
        noun="point"
        min={1}
        create={() => newPoint(shape)}
        value={shape}
        onChange={(next) => onChange(next.toSorted((a, b) => a.utilization - b.utilization))}
      >
        {(point, index) => (
          <FieldRow>
            <NumberField
              label="Percent full"
              min={(shape[index - 1]?.utilization ?? -1) + 1}
              max={(shape[index + 1]?.utilization ?? 101) - 1}
              {...at(point, 'utilization')}
            />
            <NumberField label="Score, 0 to 10" max={10} {...at(point, 'score')} />
          </FieldRow>
        )}
      </ListField>
    </>
  );
}

export function StrategyFields({ value: scoring, onChange }: Bound<Scoring>): ReactNode {
  const { type = 'LeastAllocated', requestedToCapacityRatio, resources } = scoring;
  const shaped = type === 'RequestedToCapacityRatio';
  return (
    <>
      <SelectField
        label="Scoring strategy"
        options={TYPES}
        hint={MEANINGS[type]}
        value={type}
        onChange={(next) =>
          onChange(
            changed(scoring, {
              type: next === 'LeastAllocated' && !resources ? undefined : next,
              requestedToCapacityRatio: next === 'RequestedToCapacityRatio' ? { shape: FIRST_SHAPE } : undefined,
            }),
          )
        }
      />
      {shaped && requestedToCapacityRatio && (
        <ShapeField
          value={requestedToCapacityRatio.shape}
          onChange={(shape) => onChange({ ...scoring, requestedToCapacityRatio: { shape } })}
        />
      )}
    </>
  );
}

export function ResourceWeightsField({ value, onChange }: Bound<Weights>): ReactNode {
  const list = value?.length ? value : DEFAULT_WEIGHTS;
  const names = namesIn(list);
  const unused = [...useVocabulary().resources, 'cpu', 'memory', 'ephemeral-storage', 'nvidia.com/gpu'].filter(
    (name) => !names.includes(name),
  );
  return (
    <ListField
      label="Resource weights"
      hideLabel
      noun="resource"
      min={1}
      titleOf={({ name }) => name}
      create={() => ({ name: unused[0] ?? `example.com/device-${names.length}`, weight: 1 })}
      value={list}
      onChange={onChange}
    >
      {(resource) => (
        <>
          {resource.value.name !== 'cpu' && resource.value.name !== 'memory' && (
            <TextField
              label="Resource"
              whenFinished
              suggestions={unused}
              validate={(name) =>
                name !== resource.value.name && names.includes(name) ? 'It is listed already.' : labelKeyError(name)
              }
              {...at(resource, 'name')}
            />
          )}
          <NumberField
            label="Weight"
            min={1}
            max={100}
            slider={[1, 10]}
            {...at(resource, 'weight')}
            value={resource.value.weight || 1}
          />
        </>
      )}
    </ListField>
  );
}
