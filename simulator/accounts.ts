import { type Ring, ringOf } from './geometry.ts';

export interface Aoi {
  id: string;
  name: string;
  /** A closed ring, longitude first, that does not cross 180°. */
  ring: Ring;
  /** Whether the owner has switched on entry events. */
  entries?: boolean;
  /** The band in which the owner has asked for speed events. */
  speedKts?: readonly [number, number];
}

export interface Account {
  username: string;
  password: string;
  /** Like an API key: it never lapses, but the account's first `getToken` revokes it. */
  token: string;
  aois: Aoi[];
}

export const AOIS_CREATED_AT = '2020-01-01T00:00:00Z';

const account = (name: string, aois: Aoi[]): Account => ({
  username: `${name}@simulator.example`,
  password: `${name}-password`,
  token: `simulator-token-${name}`,
  aois,
});

export const defaultAccounts = (): Account[] => [
  account('panama', [
    {
      id: '5d1c7a52-3b0e-4c57-9a41-0c6f1e2a7b01',
      name: 'Coiba Ridge Watch',
      ring: [
        [-82.7, 5.9],
        [-81.9, 5.9],
        [-81.6, 6.4],
        [-82.2, 6.8],
        [-82.8, 6.4],
        [-82.7, 5.9],
      ],
      entries: true,
      speedKts: [2, 4],
    },
    { id: '8e42f0b9-61d3-4a8c-b7e5-4f9a2c3d1e02', name: 'Gulf Approaches', ring: ringOf([-79.5, 7.3, -78.9, 8]) },
  ]),
  account('ghana', [
    {
      id: 'a7b3c914-0f25-4d6e-8c19-7e5d4b6a9f03',
      name: 'Western Shelf Box',
      ring: ringOf([-2.1, 3.8, -1, 4.7]),
      entries: true,
      speedKts: [2, 4],
    },
  ]),
  account('fiji', [
    {
      id: 'c2e96d37-84ab-4f10-a3d8-1b7c5e0f6a04',
      name: 'Yasawa Offshore Box',
      ring: ringOf([174.8, -18.3, 176.4, -17]),
      entries: true,
    },
  ]),
  account('analyst', [
    { id: 'e5f81a60-29c4-47b3-9d72-6a3e8c1b4d05', name: 'Isabela West Study', ring: ringOf([-93.4, -1, -92, 0.5]) },
    { id: '1b6d4e83-c7f9-4e25-85a0-9d2f7a4c3e06', name: 'Laut Utara Study', ring: ringOf([107.2, 4.9, 109.2, 6.1]) },
  ]),
];
