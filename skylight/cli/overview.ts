import { RESOURCES } from '../catalog.ts';

// `skylight --help` loads this file and no library.

export const isHelpFlag = (word: string): boolean => word === '--help' || word === '-h';

export function asksForOverview([first, second]: readonly string[]): boolean {
  return first === undefined || isHelpFlag(first) || (first === 'help' && second === undefined);
}

export function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

export function overview(): string {
  return `Usage: skylight RESOURCE OPERATION [flags]

Each command writes its whole result to a JSON file and prints a short JSON summary that names the file.

Resources:
${columns(RESOURCES.map(({ name, description }) => [name, description]))}

Example:
  skylight events search --region "Panama EEZ" --type fishing --when "last month" --tz UTC

More help: skylight RESOURCE --help, skylight RESOURCE OPERATION --help
Settings: SKYLIGHT_TOKEN, SKYLIGHT_API_URL, SKYLIGHT_APP_URL, SHIPPY_DATA_DIR, GFW_API_TOKEN, GFW_API_URL
Exit codes: 0 complete; 2 bad or ambiguous input; 3 not signed in; 4 upstream failed; 5 partial result`;
}
