// Lets `npm start` and `npm test` work from a fresh clone, and after a pull that changed the lockfile.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  // Without --ignore-scripts, `prepare` would build once more than needed.
  process.exitCode = spawnSync('npm ci --include=dev --ignore-scripts', { shell: true, stdio: 'inherit' }).status ?? 1;
}
