import { fileURLToPath } from 'node:url';

/** A file that ships with the package, by its path from the root. `core/` and `dist/` both sit one level below it. */
export function assetPath(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
