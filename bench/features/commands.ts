import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { areaFile, FORMATS, MMSI, mmsis, POSITION, SEARCHES } from './inputs.ts';

export type TerminalCommand = [feature: string, program: 'skylight' | 'shippy', args: string[]];

function skylight(operation: string, size: string | undefined, ...args: string[]): TerminalCommand {
  return [[operation, size].filter(Boolean).join(': '), 'skylight', [...operation.split(' '), ...args]];
}

function searchAndExport({ size, region, when }: (typeof SEARCHES)[number]): TerminalCommand[] {
  const scope = ['--region', region, '--when', when];
  return [
    [`events: ${size}`, 'skylight', ['events', 'search', ...scope, '--out', 'events.json']],
    ...FORMATS.map((format) => skylight(`export ${format}`, size, 'events.json')),
    skylight('events aggregate', size, ...scope, '--by', 'flag'),
    skylight('frames search', size, ...scope),
    skylight('frames coverage', size, ...scope),
    skylight('vessels search', size, 'mar', ...scope),
    [`shippy ask: ${size}`, 'shippy', ['ask', 'events', region, when]],
  ];
}

function vesselCommands(days: number): TerminalCommand[] {
  return ['tracks get', 'tracks analyze', 'vessels partners'].map((operation) =>
    skylight(operation, `${days} days`, MMSI, '--when', `last ${days} days`),
  );
}

/** In the order to run them, in `folder`. Imports come last, since they change the boundaries. */
export async function terminalCommands(folder: string): Promise<TerminalCommand[]> {
  const imports = [10_000, 100_000].map(async (corners) => {
    const file = join(folder, `${corners}.geojson`);
    await writeFile(file, areaFile(corners));
    return skylight('regions import', `${corners.toLocaleString('en-US')} corners`, file, '--kind', 'mpa');
  });
  const data = process.env.SHIPPY_TEST_DATA;
  const world = data && resolve(data, 'eez/world-eez-with-land.geojson');
  return [
    skylight('geo position', undefined, POSITION),
    skylight('geo distance', undefined, POSITION, '8,-81'),
    skylight('links vessel', undefined, MMSI),
    skylight('links map', undefined, '--region', 'Indonesia'),
    skylight('regions search', undefined, 'Panama'),
    skylight('regions get', undefined, 'Indonesia'),
    skylight('regions at', undefined, POSITION),
    skylight('vessels get', undefined, MMSI),
    ...[50, 500].map((count) => skylight('vessels positions', `${count} vessels`, '--mmsi', mmsis(count).join(','))),
    ...[7, 70].flatMap(vesselCommands),
    ...SEARCHES.flatMap(searchAndExport),
    ...(await Promise.all(imports)),
    ...(world ? [skylight('regions import', "the world's EEZs", world, '--kind', 'eez')] : []),
  ];
}
