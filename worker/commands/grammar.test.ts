import fc from 'fast-check';
import { expect, test } from 'vitest';
import { interruptOf, mentionsDistress } from '../../core/urgency.ts';
import { tidy } from '../sessions/typed.ts';
import { splitSector } from './areas.ts';
import { matchCommand } from './grammar.ts';
import { parseSearch } from './search-grammar.ts';

const clock = { now: new Date('2026-03-11T06:00:00Z'), timeZone: 'UTC' };
const said = (text) => ({ content: { type: 'text', text } });

test.each([
  ['fishing panama last month', { kinds: ['fishing'], area: 'panama', when: 'last month' }],
  ['LAST MONTH Panama Fishing', { kinds: ['fishing'], area: 'Panama', when: 'LAST MONTH' }],
  ['/shippy dark 24h', { kinds: ['dark'], when: '24h' }],
  ['dark + rendezvous, “Costa Rica”, last 7d', { kinds: ['dark', 'rendezvous'], area: 'Costa Rica', when: 'last 7d' }],
  ['dark+rendezvous fiji', { kinds: ['dark', 'rendezvous'], area: 'fiji' }],
  ['dark rendezvous galápagos', { kinds: ['dark-rendezvous'], area: 'galápagos' }],
  ['fishing events Isle of Man 3-5 march', { kinds: ['fishing'], area: 'Isle of Man', when: '3-5 march' }],
  ['entries since 092200Z MAR 26', { kinds: ['entries'], when: 'since 092200Z MAR 26' }],
  ['`events ghana 03/04`', { kinds: ['events'], area: 'ghana', when: '03/04' }],
  ['fishing panama tankers only 24h', { kinds: ['fishing'], area: 'panama tankers only', when: '24h' }],
  ['fishing area 51 last month', { kinds: ['fishing'], area: 'area 51', when: 'last month' }],
  ['is fishing', undefined],
  ['fishing in panama', undefined],
  ['panama last month', undefined],
])('reads %s', (text, search) => {
  expect(parseSearch(tidy(text), clock)).toEqual(search);
});

test.each([
  [
    "show me fishing activity in Panama's EEZ last month",
    { kinds: ['fishing'], area: "Panama's EEZ", when: 'last month' },
  ],
  ['fishng activity panama eez last month', { kinds: ['fishing'], area: 'panama eez', when: 'last month' }],
  ['Any dark vessels in Ghana in the last 48 hours?', { kinds: ['dark'], area: 'Ghana', when: 'in the last 48 hours' }],
  [
    '¿cuántos barcos pescaron en la ZEE de Ecuador esta semana?',
    { kinds: ['fishing'], area: 'ZEE de Ecuador', when: 'esta semana' },
  ],
  ['and yesterday?', { kinds: [], when: 'yesterday' }],
  ['fishing vessels from china', { kinds: ['fishing'], area: 'from china' }],
  ['fishing outside panama', { kinds: ['fishing'], area: 'outside panama' }],
  ['fishing not in panama', { kinds: ['fishing'], area: 'not in panama' }],
])('ignoring filler, reads %s', (text, search) => {
  expect(parseSearch(text, clock, true)).toEqual(search);
});

test("a sector's name is never read as a time or a kind of event", () => {
  const context = { ...clock, channel: { sectors: [{ name: 'Sector 7' }, { name: 'Dark Bank' }] } };
  expect(parseSearch('fishing sector 7 past week', context)).toEqual({
    kinds: ['fishing'],
    area: 'sector 7',
    when: 'past week',
  });
  expect(parseSearch('24h dark bank, fishing', context)).toEqual({
    kinds: ['fishing'],
    area: 'dark bank',
    when: '24h',
  });
});

test('a word that is not understood is never dropped, wherever it stands', () => {
  const known = fc.shuffledSubarray(['fishing', 'dark', 'panama', 'last month', 'show me', 'in', '24h', '+'], {
    minLength: 1,
  });
  fc.assert(
    fc.property(
      known,
      fc.nat(),
      fc.constantFrom('tankers', 'not', 'without', 'chinese', 'xyzzy'),
      fc.boolean(),
      (parts, at, word, loose) => {
        const search = parseSearch(parts.toSpliced(at % (parts.length + 1), 0, word).join(' '), clock, loose);
        if (search) expect(search.area).toContain(word);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('no text makes the grammar throw', () => {
  const opening = fc.constantFrom('', 'near ', 'where ', 'fishing ', 'area add ', 'set area ', 'vessel ', 'export ');
  fc.assert(
    fc.property(opening, fc.string({ unit: 'grapheme' }), (word, rest) => {
      expect(() => matchCommand(tidy(word + rest), clock)).not.toThrow();
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  'help me find a trawler',
  'status of the reserve',
  'where is the OCEAN HARVEST',
  'near the coast',
  'export that to my boss',
])('"%s" is free text', (text) => expect(matchCommand(text, clock)).toBeUndefined());

test.each([
  ['north: 5N 1W; 5N 0W; 4N 0W', 'north', '5N 1W; 5N 0W; 4N 0W'],
  ['Sector 7 5.1, -1.2; 5.1, 0; 4, 0', 'Sector 7', '5.1, -1.2; 5.1, 0; 4, 0'],
  ["east bank 04°35.2'N 001°12.8'W; 5N 0W", 'east bank', "04°35.2'N 001°12.8'W; 5N 0W"],
  ['alpha 07 00N 082 00W; 07 30N 081 30W', 'alpha', '07 00N 082 00W; 07 30N 081 30W'],
  ['"Box 5N"\n5N 1W\n5N 0W', 'Box 5N', '5N 1W\n5N 0W'],
  ['from a file', 'from a file', ''],
])('splits the sector %s', (text, name, corners) => expect(splitSector(text)).toEqual({ name, corners }));

test('only the bare word interrupts', () => {
  const texts = ['STOP!', '/shippy log out', 'forget', 'forget it', 'stop the digest', 'did it stop'];
  expect(texts.map((text) => interruptOf(said(text)))).toEqual([
    'stop',
    'logout',
    'forget',
    undefined,
    undefined,
    undefined,
  ]);
});

test.each([
  ['MAYDAY relay fv 0410N 00205W', true],
  ['pan-pan pan-pan', true],
  ['SOS', true],
  ['el pesquero se está hundiendo', true],
  ['navire en détresse', true],
  ['kapal tenggelam', true],
  ['fishing panama 1 may', false],
  ['¿vos sos un bot?', false],
  ['japan panama rendezvous', false],
])('distress in "%s": %s', (text, expected) => expect(mentionsDistress(said(text))).toBe(expected));
