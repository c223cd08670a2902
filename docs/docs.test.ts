import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { scripts } from '../package.json';
import { readScenario, simulate } from '../src/index.ts';

const root = resolve(import.meta.dirname, '..');
const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(root, page), 'utf8');
const blocks = (language) =>
  pages.flatMap((page) =>
    [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'gms'))].map(([, code], index) => [
      `${page} #${index + 1}`,
      code,
    ]),
  );

// A user's folder, with the built package installed, and the examples and the format page's scenario to hand.
const home = mkdtempSync(join(tmpdir(), 'podfit-docs-'));
afterAll(() => rmSync(home, { recursive: true }));
mkdirSync(join(home, 'node_modules'));
symlinkSync(root, join(home, 'node_modules/podfit'));
symlinkSync(join(root, 'src'), join(home, 'src'));
writeFileSync(join(home, 'podfit'), `#!/bin/sh\nexec "${process.execPath}" "${root}/dist/lib/cli.js" "$@"\n`, {
  mode: 0o755,
});
writeFileSync(join(home, 'scenario.yaml'), blocks('yaml').find(([name]) => name.includes('scenario-format'))[1]);

function run(command, ...args) {
  const env = { ...process.env, PATH: `${home}${delimiter}${process.env.PATH}` };
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: home, env, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  return stdout;
}

test.each(blocks('yaml'))('the scenario in %s runs without error', (_, code) => {
  const { scenario, problems } = readScenario(code);
  expect(problems).toEqual([]);
  expect(simulate(scenario).problems.filter(({ severity }) => severity === 'error')).toEqual([]);
});

const isNpm = ([, code]) => code.startsWith('npm ');

test.each(blocks('sh').filter((block) => !isNpm(block)))('the command in %s succeeds', (_, code) => {
  expect(run('sh', '-ec', code)).not.toBe('');
});

test.each(blocks('js'))('the program in %s runs', (_, code) => {
  expect(run(process.execPath, '--input-type=module', '-e', code)).not.toBe('');
});

test.each(pages)('the npm scripts and links in %s exist', (page) => {
  const text = textOf(page);
  const unknown = [...text.matchAll(/npm run ([\w:]+)/g)].map(([, name]) => name).filter((name) => !(name in scripts));
  const links = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) => path);
  expect([...unknown, ...links.filter((path) => !existsSync(join(root, dirname(page), path)))]).toEqual([]);
});
