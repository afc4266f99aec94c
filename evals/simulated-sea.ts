import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultAccounts } from '../simulator/accounts.ts';
import { eventRecord, listWorld } from '../simulator/list-world.ts';
import type { VesselRecord } from '../simulator/records.ts';
import { seededWorld } from '../simulator/seeded/seeded-world.ts';
import { startSimulator } from '../simulator/server.ts';
import type { World } from '../simulator/world.ts';
import { importRegions } from '../skylight/regions/import.ts';
import { EVENT_TYPES, type SetUp } from './scenario.ts';
import type { Seas } from './sea.ts';
import { simulatedBoundaries, simulatedZones } from './zones.ts';

const SEED = 1;
const OPERATIONS = { events: /Event/, images: /Frames/, tracks: /Subpaths/, everything: /./ };

type PlacedEvent = NonNullable<SetUp['data']['events']>[number];

export const usernameOf = (user: string): string => `${user}@simulator.example`;

function vesselRecord(vessel: PlacedEvent['vessel']): VesselRecord | null {
  if (!vessel) return null;
  return { mmsi: Number(vessel.mmsi), name: vessel.name, countryCode: [vessel.flag], category: vessel.category };
}

function placedWorld(events: PlacedEvent[]): World {
  return listWorld(
    events.map(({ type, time, at: [lat, lon], vessel, partner }, index) =>
      eventRecord({
        ...{ eventId: `placed-${index + 1}`, eventType: EVENT_TYPES[type][0], time, lat, lon },
        vessels: { vessel0: vesselRecord(vessel), vessel1: vesselRecord(partner) },
        eventDetails: type === 'detection' ? { detectionType: vessel ? 'ais_correlated' : 'dark' } : {},
      }),
    ),
  );
}

/** Each trial gets a simulator of its own, for its clock, faults and log. They share the generated world. */
export function simulatedSeas(): Seas {
  const accounts = defaultAccounts();
  const seeded = seededWorld(
    SEED,
    accounts.flatMap(({ aois }) => aois),
  );
  return {
    name: 'simulator',
    async open(setUp) {
      const { events, outage } = setUp.data;
      const world = events ? placedWorld(events) : seeded;
      const dataDir = await mkdtemp(join(tmpdir(), 'shippy-eval-'));
      for (const file of simulatedBoundaries(setUp)) {
        await importRegions({ ...file, dataDir, source: 'Shippy demo', approximate: true });
      }
      const simulator = await startSimulator({ world, accounts, now: () => new Date(setUp.clock) });
      return {
        environment: { SKYLIGHT_API_URL: simulator.url, SHIPPY_DATA_DIR: dataDir, GFW_API_TOKEN: undefined },
        tokenOf: (user) => accounts.find(({ username }) => username === usernameOf(user))?.token,
        zones: simulatedZones(setUp),
        events: async ({ user, ...query }) => simulator.world.events({ ...query, username: usernameOf(user) }),
        simulated: {
          world,
          accounts,
          takeCallers: () => [...new Set(simulator.requests.splice(0).flatMap(({ username }) => username ?? []))],
          startOutage() {
            let served = 0;
            simulator.intercept(({ operation }) =>
              outage && OPERATIONS[outage.of].test(operation) && served++ >= outage.after
                ? { kind: 'status', status: 503 }
                : undefined,
            );
          },
        },
        async close() {
          await simulator.close();
          await rm(dataDir, { recursive: true, force: true });
        },
      };
    },
  };
}
