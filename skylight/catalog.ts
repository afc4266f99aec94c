import type { Operation } from './operation.ts';

export interface Resource {
  name: string;
  description: string;
  /** Lazy, so that a command pays only for the libraries that it uses. */
  load(): Promise<{ operations: readonly Operation[] }>;
}

export const RESOURCES: readonly Resource[] = [
  {
    name: 'events',
    description: 'Fishing, rendezvous, entries, speed and satellite detections.',
    load: () => import('./events/operations.ts'),
  },
  {
    name: 'vessels',
    description: 'Identity, last positions and partners.',
    load: () => import('./vessels/operations.ts'),
  },
  {
    name: 'tracks',
    description: "A vessel's AIS track and what it shows.",
    load: () => import('./tracks/operations.ts'),
  },
  {
    name: 'frames',
    description: 'Satellite images, and how much of an area they covered.',
    load: () => import('./frames/operations.ts'),
  },
  {
    name: 'regions',
    description: 'EEZs, territorial seas, protected areas and your AOIs.',
    load: () => import('./regions/operations.ts'),
  },
  { name: 'geo', description: 'Positions, ranges and bearings.', load: () => import('./geo/operations.ts') },
  { name: 'links', description: "Links into Skylight's web app.", load: () => import('./exports/operations.ts') },
  {
    name: 'export',
    description: 'A result as a file for another program, or as evidence.',
    load: () => import('./exports/operations.ts'),
  },
];

export async function operationsOf(resource: Resource): Promise<Operation[]> {
  const { operations } = await resource.load();
  return operations.filter((operation) => operation.resource === resource.name);
}
