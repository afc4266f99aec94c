import fc from 'fast-check';
import { expect, test } from 'vitest';
import { note, paragraph } from '../../core/answer.ts';
import { messageFault, readMessage } from '../../test/support/fake-slack-limits.ts';
import { activityFault, readActivity } from '../../test/support/fake-teams-cards.ts';
import { fitsSlack, renderSlack } from '../slack/blocks.ts';
import { fitsTeams, renderTeams } from '../teams/card.ts';
import { makeSafe } from './safe-text.ts';
import { shorten } from './shorten.ts';

const HOME = 'https://shippy.example';
const LINK = 'https://allowed.example/event?a=1&b=2';
const PIECES = [
  '<',
  '>',
  '!here',
  '@U1',
  '|',
  '[',
  ']',
  '(',
  ')',
  '&',
  '\n',
  ' ',
  'é',
  '🚢',
  'https://',
  'evil.example',
  '*',
];

const text = fc.oneof(
  { weight: 30, arbitrary: fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 12 }) },
  { weight: 1, arbitrary: fc.nat(4000).map((count) => 'ñandú '.repeat(count)) },
);
const span = fc.record({ text, url: fc.constantFrom(undefined, LINK, 'https://evil.example/') });
const line = fc.array(span, { maxLength: 4 });
const many = fc.tuple(line, fc.nat(150)).map(([row, count]) => Array(count).fill(row));
const block = fc.oneof(
  fc.record({ type: fc.constantFrom('warning', 'heading', 'code'), text }),
  fc.record({ type: fc.constantFrom('paragraph', 'note'), line }),
  fc.record({ type: fc.constant('list'), items: many }),
  fc.record({ type: fc.constant('table'), columns: fc.array(text, { minLength: 1, maxLength: 22 }), rows: many }),
);

const SLACK = { fits: fitsSlack, render: renderSlack, fault: (sent) => messageFault(sent, 4000), read: readMessage };
const TEAMS = {
  fits: (message) => fitsTeams(message, HOME),
  render: (message) => renderTeams(message, HOME),
  fault: activityFault,
  read: readActivity,
};

test.each([
  ['Slack', SLACK],
  ['Teams', TEAMS],
])(
  "any answer ends up within %s's limits, with whole allowed links and no mention",
  (_, { fits, render, fault, read }) => {
    const property = fc.property(fc.array(block, { maxLength: 8 }), fc.boolean(), (blocks, plain) => {
      const safe = makeSafe({ language: 'en', blocks, buttons: [], byModel: false }, (url) => url === LINK);
      const messageOf = (answer) => ({ reply: 'id', answer, plain });
      const sent = render(messageOf(shorten(safe, [note('Shortened.')], (answer) => fits(messageOf(answer)))));
      expect(fault(JSON.parse(JSON.stringify(sent)))).toBeUndefined();
      const { links, mentions } = read(sent);
      expect([links.filter((url) => url !== LINK), mentions]).toEqual([[], []]);
      expect(JSON.stringify(sent)).not.toMatch(/<[!@]|https:\/\/evil/);
    });
    fc.assert(property, { seed: 7, numRuns: 60 });
  },
);

test('prose goes before small print, and small print before a warning', () => {
  const warning = { type: 'warning', text: 'Partial.' };
  const answer = { language: 'en', blocks: [paragraph('First.'), paragraph('Second.'), note('Evidence.'), warning] };
  const within = (count) => shorten(answer, [], ({ blocks }) => blocks.length <= count).blocks;
  expect(within(3)).toEqual([paragraph('First.'), note('Evidence.'), warning]);
  expect(within(1)).toEqual([warning]);
});
