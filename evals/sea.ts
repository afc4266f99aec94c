import type { Account } from '../simulator/accounts.ts';
import type { Box } from '../simulator/geometry.ts';
import type { EventRecord, EventType } from '../simulator/records.ts';
import type { World } from '../simulator/world.ts';
import type { SetUp } from './scenario.ts';
import type { Zone } from './zones.ts';

export type TrueEvent = Pick<EventRecord, 'eventId' | 'eventType' | 'start' | 'end' | 'vessels'>;

interface EventQuery {
  types: EventType[];
  from: string;
  to: string;
  user: string;
  /** The area lies within these. Events outside them may be returned too. */
  boxes: Box[];
}

/** The Skylight that one trial runs against, and a way to its records that bypasses Shippy. */
export interface Sea {
  /** Points a worker at it. */
  environment: Record<string, string | undefined>;
  tokenOf(user: string): string | undefined;
  zones: Zone[];
  events(query: EventQuery): Promise<TrueEvent[]>;
  /** What only the simulator can tell. */
  simulated?: {
    world: World;
    accounts: Account[];
    /** The accounts whose tokens have been used since this was last called. */
    takeCallers(): string[];
    startOutage(): void;
  };
  close(): Promise<void>;
}

export interface Seas {
  name: 'simulator' | 'live';
  open(setUp: SetUp): Promise<Sea>;
}
