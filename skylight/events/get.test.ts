import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { event, hoursAgo, startCli } from '../../test/support/cli.ts';
import { eventIdOf, eventLink } from '../links.ts';
import { eventLookupFiguresSchema } from './figures.ts';

const stamp = (hours) => Date.parse(hoursAgo(hours)) / 1000;

describe('events get', () => {
  it('reads any id back from its link', () => {
    const property = fc.property(fc.string({ minLength: 1, unit: 'grapheme' }), (id) => {
      expect(eventIdOf(`<${eventLink('https://app.example/', id)}|label>`)).toBe(id);
    });
    fc.assert(property, { seed: 1 });
  });

  it('tells found from not found, by id or pasted link', async () => {
    const { run } = await startCli({ events: [event('B:1:2_aoi_visit', { eventType: 'aoi_visit' }), event('plain')] });
    const result = await run('events', 'get', 'https://other.example/event_id/B:1:2_aoi_visit?x=1', 'plain', 'gone');
    expect(result).toMatchObject({ exitCode: 0, ids: ['B:1:2_aoi_visit', 'plain'], private: true });
    expect(eventLookupFiguresSchema.parse(result.figures)).toMatchObject({ found: 2, notFound: 1, failed: 0 });
    expect(result.details.lookups[2]).toEqual({ id: 'gone', status: 'not_found' });
  });

  it('recognises an id whose timestamp changed, but not the same pair on another day', async () => {
    const meeting = (id) => event(id, { eventType: 'standard_rendezvous' });
    const { run } = await startCli({ events: [meeting(`a;b;${stamp(5)}`)] });
    const lookUp = async (id) => (await run('events', 'get', id)).details.lookups[0];
    expect(await lookUp(`a;b;${stamp(7)}@${hoursAgo(10)}`)).toMatchObject({ currentId: `a;b;${stamp(5)}` });
    expect(await lookUp(`a;b;${stamp(9.5)}`)).toMatchObject({ status: 'found' });
    expect(await lookUp(`a;b;${stamp(40)}@${hoursAgo(40)}`)).toMatchObject({ status: 'not_found' });
  });

  it('finds a reissued id that was stamped when it was published, unless two events could be it', async () => {
    const meeting = (id, hours) => event(id, { eventType: 'standard_rendezvous', time: hoursAgo(hours) });
    const events = [meeting(`a;b;${stamp(1)}`, 30), meeting(`c;d;${stamp(2)}`, 30), meeting(`c;d;${stamp(3)}`, 20)];
    const { run } = await startCli({ events });
    const lookUp = async (id) => (await run('events', 'get', eventLink('https://app.example', id))).details.lookups[0];
    expect(await lookUp(`a;b;${stamp(7)}`)).toMatchObject({ currentId: `a;b;${stamp(1)}` });
    expect(await lookUp(`a;b;${stamp(5)}`)).toMatchObject({ status: 'not_found' });
    expect(await lookUp(`c;d;${stamp(19.5)}`)).toMatchObject({ status: 'not_found' });
  });

  it('reports a batch that failed as failed, never as withdrawn', async () => {
    const ids = Array.from({ length: 150 }, (_, i) => `e${i}`);
    const { run, simulator } = await startCli({ events: ids.slice(1).map((id) => event(id)) });
    simulator.intercept(({ variables }) =>
      variables.input.eventId.inc.includes('e149') ? { kind: 'error' } : undefined,
    );
    expect(await run('events', 'get', ...ids)).toMatchObject({
      exitCode: 5,
      figures: { found: 99, notFound: 1, failed: 50 },
    });
    expect((await run('events', 'get', 'e1', 'e149')).exitCode).toBe(4);
  });
});
