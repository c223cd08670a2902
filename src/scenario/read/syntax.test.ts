import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { readScenario } from './index.ts';
import { Parser } from './parse.ts';
import { Reader } from './reader.ts';

const pod = (name: string) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, labels: { note: 'a "quoted" \\ [bracket} - ☕' } },
  spec: { containers: [{ name: 'main', resources: { requests: { cpu: '1' } } }] },
});
const pods = [pod('a'), pod('b')];
const kindless = pods.map(({ metadata, spec }) => ({ metadata, spec }));
const list = { apiVersion: 'v1', items: pods, kind: 'List' };
const documents = pods.map((object) => dump(object)).join('---\n');
const indented = (text: string) => text.replace(/^/gm, '    ');

const SPELLINGS = {
  'YAML documents': documents,
  'empty documents and comments': `# top\n---\n---\n${documents}...\n--- # end\nnull\n`,
  "kubectl's YAML list": dump(list, { seqNoIndent: true }),
  'an indented YAML list': dump(list).replace('items:\n', 'items: # two\n\n# first\n'),
  'a bare YAML sequence': dump(pods),
  "kubectl's JSON list": JSON.stringify(list, null, 4),
  'compact JSON': JSON.stringify(list),
  'JSON with a trailing comma': JSON.stringify(list, null, '\t').replace('"kind": "List"', '"kind": "List",'),
  'a bare array with no kinds': JSON.stringify(kindless, null, 1),
  'a typed list': JSON.stringify({ kind: 'PodList', items: kindless }),
  'a typed list that names its kind last': dump({ items: kindless, kind: 'PodList' }),
  'a list in a list': JSON.stringify({ kind: 'List', items: [list] }),
  'JSON lines': pods.map((object) => JSON.stringify(object)).join('\n'),
  'JSON and YAML mixed': `${JSON.stringify(pods[0], null, 2)}\n---\n${dump(pods[1])}`,
  'flow style on the marker line': pods.map((object) => `--- ${dump(object, { flowLevel: 0 })}`).join(''),
  'anchors across items': dump({ kind: 'List', items: [pods[0], { ...pods[1], spec: pods[0].spec }] }),
  'a byte-order mark in each joined file': pods.map((object) => `\uFEFF${dump(object)}`).join('---\n'),
  CRLF: dump(list, { seqNoIndent: true }).replaceAll('\n', '\r\n'),
  'prompt lines': `me@box:~$ kubectl get pods -o yaml\n${dump(list)}me@box:~$ `,
  'a prompt in brackets': `[root@box ~]# kubectl get pods -o json\n${JSON.stringify(list, null, 2)}\n[root@box ~]# `,
  'a prompt in brackets after YAML': `${documents}[root@box ~]# `,
  'a PowerShell prompt': `PS C:\\work> kubectl get pods -o yaml\r\n${documents}PS C:\\work>`,
  "kubectl's warning": `Warning: v1 ComponentStatus is deprecated\n${documents}`,
  'a code fence': `\`\`\`yaml\n${documents}\`\`\`\n`,
  'a here-document': `cat <<EOF | kubectl apply -f -\n${documents}EOF\n`,
  'an indented paste': indented(documents),
  'an indented list': indented(dump(list, { seqNoIndent: true })),
};

test.each(Object.entries(SPELLINGS))('%s: the same pods', (_, text) =>
  expect(readScenario(text)).toEqual({ scenario: { spec: {}, objects: pods }, problems: [] }),
);

test('where the chunks break makes no difference, to objects or to lines', () => {
  const broken = dump({ ...pod('c'), spec: { containers: 1 } });
  const text = `${Object.values(SPELLINGS).join('\n---\n')}\n---\n${broken}`;
  const whole = readScenario(text);
  expect(whole.problems.at(-1)).toBeDefined();
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 3000 }), (size) => {
      const reader = new Reader();
      const feed = reader.open();
      for (let at = 0; at < text.length; at += size) feed(text.slice(at, at + size));
      feed();
      expect(reader.finish()).toMatchObject(whole);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('damage never throws', () =>
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.values(SPELLINGS)),
      fc.array(fc.tuple(fc.nat(600), fc.nat(20), fc.string({ unit: fc.constantFrom(...'{}[]",:-&*!|\\\n \t#a') })), {
        maxLength: 4,
      }),
      (text, edits) => {
        const damaged = edits.reduce((was, [at, cut, added]) => was.slice(0, at) + added + was.slice(at + cut), text);
        expect(() => readScenario(damaged)).not.toThrow();
      },
    ),
    { seed: 1, numRuns: 800 },
  ));

// Each value is what kubectl 1.34.3 printed for `kubectl label --local -o json`.
test.each([
  ['[yes, No, on, OFF, y, n, yEs, ~]', [true, false, true, false, true, false, 'yEs', null]],
  ['[010, 0o10, 0x1F, 0X1f, 0b11, 1_000, 09, -0x1]', [8, 8, 31, 31, 3, 1000, 9, -1]],
  ['[1:30, 2024-01-01, 1e3, .5, 1.10, 1E, _1]', ['1:30', '2024-01-01', 1000, 0.5, 1.1, '1E', '_1']],
  ['[\n  a,\n]', ['a']],
  ['\n  w: {\n  a: 1\n}', { w: { a: 1 } }],
  ['\n  w: "a\nb"', { w: 'a b' }],
  ['1\nv: 2', 2],
  ['!foo bar', 'bar'],
  ['!!str 1', '1'],
  ['\n  <<: *a\n  x: 2', { x: 2 }],
  ['\n  x: 2\n  <<: *a', { x: 1 }],
])('reads %j as kubectl does', (text, value) => {
  const entry = new Parser(() => {}).yaml({ text: `a: &a {x: 1}\nv: ${text}\n`, line: 1 });
  expect(entry?.value).toEqual({ a: { x: 1 }, v: value });
});
