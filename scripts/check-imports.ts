import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';

/** What each folder may import besides itself: a folder, or one file. `evals/`, `bench/` and tests may import any. */
const MAY_IMPORT: Record<string, string[]> = {
  core: ['package.json'],
  skylight: [],
  simulator: [],
  bots: ['core/'],
  agent: ['core/task.ts', 'core/frames.ts', 'core/compile-early.ts', 'skylight/'],
  worker: ['core/', 'skylight/'],
  shippy: ['core/', 'skylight/', 'simulator/', 'bots/', 'worker/', 'evals/'],
};

/** Packages that only some folders may know. */
const CONFINED: [RegExp, string[]][] = [
  [/^(@slack\/|botbuilder|botframework)/, ['bots']],
  [/^(ioredis|bullmq)/, ['core', 'bots', 'worker']],
];

function isAllowed(folder: string, file: string, specifier: string): boolean {
  if (!specifier.startsWith('.'))
    return CONFINED.every(([name, folders]) => !name.test(specifier) || folders.includes(folder));
  const target = join(dirname(file), specifier);
  return [`${folder}/`, ...(MAY_IMPORT[folder] ?? [])].some((allowed) => target.startsWith(allowed));
}

// Biome has already put every import in single quotes. A bundler would not do here, because it drops type imports.
const faults = Object.keys(MAY_IMPORT).flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .map((name) => join(folder, name))
    .flatMap((file) =>
      [...readFileSync(file, 'utf8').matchAll(/\b(?:from |import |import\()'([^']+)'/g)]
        .filter(([, specifier = '']) => !isAllowed(folder, file, specifier))
        .map(([, specifier]) => `${file} may not import ${specifier}`),
    ),
);

console.log(faults.join('\n') || 'Imports run one way.');
process.exitCode = faults.length > 0 ? 1 : 0;
