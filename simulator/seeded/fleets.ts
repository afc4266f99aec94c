import type { Box } from '../geometry.ts';
import { random } from './random.ts';
import { SEAS } from './seas.ts';
import { buildShip, inventName, type Role, type Ship } from './ships.ts';

export interface Fleet {
  name: string;
  box: Box;
  ships: Ship[];
}

export interface CrewedSea {
  box: Box;
  fleets: Fleet[];
}

/** Puts each ground's cast and invented extras to sea. No two extras share a name or an MMSI. */
export function launchFleets(): CrewedSea[] {
  const names = new Set<string>();
  return SEAS.map(({ box, grounds }, seaIndex) => ({
    box,
    fleets: grounds.map(({ name: ground, box, flags, extras, cast = [] }, groundIndex) => {
      const rng = random('fleet', ground);
      const roles = Object.entries(extras).flatMap(([role, count]) => Array<Role>(count).fill(role as Role));
      const invented = roles.map((role, index) => {
        const flag = rng.pick(flags);
        let name: string;
        do name = inventName(rng, flag, role);
        while (names.has(name));
        names.add(name);
        return { mmsi: 999_100_001 + seaIndex * 10_000 + groundIndex * 1000 + index, name, flag, role };
      });
      return { name: ground, box, ships: [...cast, ...invented].map(buildShip) };
    }),
  }));
}
