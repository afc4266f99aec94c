import { afterAll, beforeAll, expect, test } from 'vitest';
import { answerText } from '../../core/answer-text.ts';
import { NOW, startAnswerRig } from '../../test/support/answer-rig.ts';
import { composeDossier, dossierCommands } from './dossier.ts';
import { mappedRuns } from './map/mapped-runs.ts';

let rig;
beforeAll(async () => {
  rig = await startAnswerRig();
});
afterAll(() => rig.close());

async function dossier(mmsi, language = 'en') {
  const runs = await Promise.all(dossierCommands(mmsi).map((args) => rig.run(...args)));
  const answer = composeDossier({ runs, language, timeZone: 'UTC', now: NOW });
  return { runs, text: answerText(answer).replace(/ \(https:\S+\)/g, '') };
}

test('gives identity, position, events, partners, gaps and what was not checked on one screen', async () => {
  const { runs, text } = await dossier('999000101');
  const inOrder = [
    '^ESTRELLA DEL ISTMO \\(PAN, 999000101\\)\\. Last position .+ min ago\\.',
    'Skylight \\(AIS\\): name ESTRELLA DEL ISTMO, flag PAN',
    '\\d+ apparent fishing events',
    '\\n1 \\| ',
    'rendezvous with 1 vessel.+\\(\\w{3}, 999\\d{6}\\)',
    'AIS gaps longer than 2 h.+Longest: ',
    'Not checked: ownership, authorisations, IUU lists, licences, VMS, catch reports',
  ];
  expect(text).toMatch(new RegExp(inOrder.join('[\\s\\S]+')));
  expect(text.length).toBeLessThan(2000);
  expect(mappedRuns(runs)[0].args[0]).toBe('events');
});

test('does not call a vessel silent that was heard after its track ends', async () => {
  const { runs, text } = await dossier('999000101');
  const trackEnd = JSON.parse(rig.fileOf(await rig.run('tracks', 'get', '999000101'))).records.at(-1).end.time;
  expect(Date.parse(runs[0].outcome.summary.queriedAt) - Date.parse(trackEnd)).toBeGreaterThan(2 * 3600_000);
  expect(text).toMatch(/Last position .+ \d min ago/);
  expect(text).not.toContain('have no track');
});

test('names the part that failed, and gives the rest', async () => {
  rig.simulator.intercept(({ operation }) => (operation === 'searchEventsV2' ? { kind: 'error' } : undefined));
  const { text } = await dossier('999000101');
  rig.simulator.intercept(undefined);
  expect(text).toMatch(/^⚠ Could not check apparent fishing.+meetings[\s\S]+ESTRELLA DEL ISTMO[\s\S]+Last heard/);
  expect(text).not.toContain('recorded no');
});

test('says when no source knows the vessel, or the number is no MMSI', async () => {
  expect((await dossier('999999123')).text).toMatch(/^MMSI 999999123: no source knows this vessel/);
  expect((await dossier('99900010', 'es')).text).toBe('⚠ Un MMSI tiene nueve dígitos y "99900010" no los tiene.');
});
