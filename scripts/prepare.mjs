// Builds the package for `npm pack` and for an install from a git URL.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// Standard output is npm's: `npm pack` prints the file's name there.
const run = (command) => spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status ?? 1;

const { env } = process;
// For a global install from git, npm would leave only a link to its temporary clone, and then delete the clone.
if (env._PACOTE_NO_PREPARE_ && env.npm_config_global === 'true' && env.npm_config_install_links !== 'true') {
  console.error('To install Podfit globally from a git URL, add --install-links.');
  process.exit(1);
}

// A fresh clone has no build tools, and neither has the clone that `npm install --global` makes.
const installed = existsSync('node_modules/vite')
  ? 0
  : run('npm ci --global=false --prefix . --include=dev --ignore-scripts');

process.exitCode = installed || run('npm run build');
