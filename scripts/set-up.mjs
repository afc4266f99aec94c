// Runs before `npm start` and `npm test`, so it may use nothing that is not yet installed.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
const { dependencies, devDependencies } = read('package.json');

const isInstalled = ([name, version]) => {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(manifest) && read(manifest).version === version;
};

try {
  if (!Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) {
    execSync('npm ci --include=dev --ignore-scripts', { stdio: 'inherit' });
  }
  execSync('npm run --silent build', { stdio: 'inherit' });
} catch {
  process.exitCode = 1;
}
