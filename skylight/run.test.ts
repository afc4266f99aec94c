import { describe, expect, it } from 'vitest';
import { BOX, event, startCli } from '../test/support/cli.ts';
import { square, storeHost } from '../test/support/store-host.ts';
import { operationsOf, RESOURCES } from './catalog.ts';
import { flagsOf } from './cli/flags.ts';
import { outcomeSchema } from './result.ts';
import { checkArgs, runSkylight } from './run.ts';

const operations = (await Promise.all(RESOURCES.map(operationsOf))).flat();

describe('the command line', () => {
  it.each(operations)('documents $resource $name, and accepts its examples', async (operation) => {
    const command = [operation.resource, operation.name];
    const { text } = await runSkylight([...command, '--help'], {});
    expect(operation.examples.length).toBeGreaterThan(0);
    for (const example of operation.examples) expect(await checkArgs([...command, ...example])).toBeUndefined();
    for (const { description } of flagsOf(operation)) expect(text).toContain(description || 'a description');
  });

  it.each([
    ['event search', 'Did you mean "events"?'],
    ['constructor', 'is not a skylight resource'],
    ['events serch', 'Did you mean "search"?'],
    ['events search --regoin Fiji', 'Did you mean "--region"?'],
    ['events search --__proto__ x', 'is not a flag'],
    ['events search --sensor viirs', 'search". Choose from: --region'],
    ['events search --type fishng', 'Did you mean "fishing"?'],
    ['events search --region --type fishing', '--region needs a value'],
    ['events search --when last month', 'no use for "month"'],
    ['events search --when 1d --when 2d', 'only once'],
    ['events search --min-length long', 'takes a plain number'],
    ['events search --min-length -5', '--min-length: '],
    ['vessels get', 'MMSI is needed'],
  ])('explains %s', async (command, words) => {
    expect(await checkArgs(command.split(' '))).toMatchObject({
      kind: 'bad_input',
      message: expect.stringContaining(words),
    });
  });

  it('takes --flag=value, any letter case in a choice, and unquoted positionals', async () => {
    const { run } = await startCli({ events: [event('one')] });
    const result = await run('events', 'search', '--bbox=-1,0,10,10', '--type', 'Fishing', '--out=a=b.json');
    expect(result).toMatchObject({ count: 1, file: 'a=b.json' });
    expect((await run('geo', 'position', '-4.5', '-1.25')).records).toMatchObject([{ lat: -4.5, lon: -1.25 }]);
  });

  it('keeps the summary under 4 KB with long ids and names, and the file whole', async () => {
    const vessel = (i) => ({ mmsi: 999000000 + i, name: '漁'.repeat(300), countryCode: [`F${i}`] });
    const events = Array.from({ length: 50 }, (_, i) => event(`${'x'.repeat(300)}${i}`, { vessel: vessel(i) }));
    const { host, files } = await startCli({ events });
    const { summary } = outcomeSchema.parse(await runSkylight(['events', 'search', ...BOX], host));
    expect(Buffer.byteLength(JSON.stringify(summary))).toBeLessThan(4096);
    expect(summary).toMatchObject({ abridged: true, count: 50, figures: { vessels: 50 } });
    expect(JSON.parse(files.get(summary.file)).figures.newest).toHaveLength(5);
  });

  it('leaves no id in a private list of zones that it had to cut', async () => {
    const geometry = { type: 'Polygon', coordinates: [square(0, 0, 1, 1)] };
    const aois = Array.from({ length: 40 }, (_, i) => ({
      id: `id-${i}`,
      properties: { name: `${'Reef '.repeat(20)}${i}` },
      geometry,
    }));
    const { run } = storeHost({ aois });
    const { summary, result } = await run('links', 'map', ...aois.flatMap(({ id }) => ['--region', id]));
    expect(Buffer.byteLength(JSON.stringify(summary))).toBeLessThan(4096);
    expect(new Set(summary.area.zones.map(({ id }) => id))).toEqual(new Set(['']));
    expect(result.area.zones.map(({ id }) => id)).toEqual(aois.map(({ id }) => id));
  });

  it('stops when its signal is aborted', async () => {
    const { host, simulator } = await startCli();
    const controller = new AbortController();
    simulator.intercept(() => {
      controller.abort(new Error('stopped'));
      return { kind: 'delay', ms: 60_000 };
    });
    const running = runSkylight(['events', 'search', ...BOX], { ...host, signal: controller.signal });
    await expect(running).rejects.toThrow('stopped');
  });
});
