import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { TEST_DATA } from '../../test/support/store-host.ts';
import { loadCountries } from './countries.ts';
import { createGazetteer } from './gazetteer.ts';

const countries = loadCountries();
const zone = (id, name, more = {}) => ({ id: `eez:${id}`, name, kind: 'eez', ...more });
const eez = (id, adjective, part) => zone(id, `${adjective} Exclusive Economic Zone${part ? ` (${part})` : ''}`);

// Names alone, as in a file that has no country columns.
const find = createGazetteer(
  [
    eez('panama', 'Panamanian'),
    zone('panama-12', 'Panamanian 12 NM', { kind: 'territorial-sea' }),
    eez('galapagos', 'Ecuadorian', 'Galapagos'),
    eez('ecuador', 'Ecuadorian'),
    zone('joint', 'Joint regime area: Peru / Ecuador', { status: 'joint-regime' }),
    zone('malvinas', 'Overlapping claim Falkland / Malvinas Islands: United Kingdom / Argentina', {
      status: 'overlapping-claim',
    }),
    eez('brazzaville', 'Congolese (Republic of)'),
    eez('kinshasa', 'Congolese (Democratic Republic of)'),
    eez('keeling', 'Australian', 'Cocos Islands'),
    eez('costa-rica', 'Costa Rican'),
    eez('fiji', 'Fijian'),
    eez('gambia', 'Gambian'),
    eez('guinea', 'Guinean'),
    eez('bissau', 'Bissau-Guinean'),
    eez('philippines', 'Philippine'),
    eez('ivory', 'Ivorian'),
    zone('reserve', 'Galápagos Marine Reserve', { kind: 'mpa' }),
    zone('coiba-park', 'Coiba National Park', { kind: 'mpa' }),
    zone('coiba-ridge', 'Cordillera de Coiba', { kind: 'mpa' }),
    zone('sector-a', 'Patrol sector A', { kind: 'custom' }),
    zone('high', 'High Seas', { kind: 'high-seas' }),
  ],
  countries,
);
const ids = (places) => places.map(({ id }) => id.slice(4)).join(' ');

test.each(
  Object.entries({
    panama:
      "Panama EEZ|Panama's EEZ|panama|ZEE de Panamá|PAN|PA|Panamanian waters|perairan Panama|Panamanian Exclusive Economic Zone|Panmaa eez",
    'panama-12': 'Panama 12nm|mar territorial de Panamá',
    'ecuador galapagos': 'Ecuador|Équateur|Equador|Ekuador|Ecuadorian EEZ',
    ecuador: 'mainland Ecuador|Ecuadorian Exclusive Economic Zone',
    galapagos: 'Galápagos|the Galapagos Islands|galapgos eez',
    reserve: 'Galapagos MPA|Reserva Marina de Galápagos',
    'coiba-ridge': 'Cordillera de Coiba MPA',
    malvinas: 'aguas de Malvinas|Falklands|Falkland Islands',
    kinshasa: 'DRC|Democratic Republic of the Congo',
    fiji: 'ZEE de Fiyi|Fidji|FJI',
    keeling: 'Cocos Islands',
    guinea: 'guinea waters|Guinée',
    bissau: 'Guiné-Bissau',
    philippines: 'Filipina|Phillipines',
    ivory: "Côte d'Ivoire|Costa de Marfil",
    'sector-a': 'patrol sector a',
    high: 'high seas|alta mar',
  }).flatMap(([meant, names]) => names.split('|').map((name) => [name, meant])),
)('%s is %s', (name, meant) => {
  const { verdict, chosen } = find(name);
  expect([verdict, ids(chosen)]).toEqual([expect.stringMatching(/clear|typo/), meant]);
});

test.each([
  ['Congo', 'brazzaville kinshasa'],
  ['Cocos', 'keeling costa-rica'],
])('%s is ambiguous', (name, candidates) => {
  const { verdict, chosen } = find(name);
  expect([verdict, ids(chosen)]).toEqual(['ambiguous', candidates]);
});

test.each([
  'panama tankers',
  'panama 7d',
  'Panama Bank',
  'not panama',
  'Panamanian',
  'Zambia',
  'Patrol sector B',
  'EEZ',
  'Panama MPA',
  'Cordillera',
  'pa',
  '',
])('"%s" is not guessed at', (name) => {
  expect(find(name)).toMatchObject({ verdict: 'unknown', chosen: [] });
});

test('lists what else the name could have meant', () => {
  expect(find('panama tankers').similar[0].id).toBe('eez:panama');
  expect(ids(find('Équateur').similar)).toBe('joint');
  expect(ids(find('Coiba').similar)).toBe('coiba-ridge');
});

describe.skipIf(!TEST_DATA)("Marine Regions' own names", () => {
  test.each(['with', 'without'])(
    'every zone is found by its name, territory and code, %s country columns',
    (columns) => {
      const rows = Papa.parse(readFileSync(`${TEST_DATA}/eez/eez-v12-names.csv`, 'utf8').trim(), { header: true }).data;
      const findReal = createGazetteer(
        rows.map(({ mrgid, geoname, pol_type, territory, iso }) =>
          zone(mrgid, geoname, {
            status: pol_type === '200NM' ? undefined : 'overlapping-claim',
            ...(columns === 'with' && { territory, territoryIso: iso || undefined }),
          }),
        ),
        countries,
      );
      const misses = rows.flatMap(({ mrgid, geoname, pol_type, territory, iso }) => {
        const isOwnCode = pol_type === '200NM' && (columns === 'with' || !geoname.endsWith(')'));
        const names = [
          geoname,
          ...(pol_type === '200NM' ? [territory, `${territory} EEZ`] : []),
          ...(isOwnCode ? [iso] : []),
        ];
        return names.filter((name) => {
          const { verdict, chosen } = findReal(name);
          return !/clear|typo/.test(verdict) || !chosen.some(({ id }) => id === `eez:${mrgid}`);
        });
      });
      expect(misses).toEqual([]);
    },
  );
});
