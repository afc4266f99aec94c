import { once } from 'node:events';
import { request } from 'node:http';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { findOnPath } from '../shippy/programs.ts';
import { testBackbone, testEnvironment } from './support/backbone.ts';
import { lastResult, runs, says, startFakeModel } from './support/fake-model.ts';
import { descendantsOf, isRunning, run, startService } from './support/processes.ts';

const BROWSER = findOnPath(['chromium', 'chromium-browser', 'google-chrome']);

test.skipIf(!BROWSER)('the chat page answers a clicked example, with its map and its export', async () => {
  const demo = await startService('demo', {});
  const browser = await chromium.launch({ executablePath: BROWSER });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1180, height: 1400 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(demo.url);
  await page.getByRole('button', { name: /Panama's EEZ/ }).click();
  const log = page.getByRole('log');
  await log
    .getByText(/\d+ apparent fishing events by \d+ vessels/)
    .first()
    .waitFor();
  expect(await log.innerText()).toContain('approximate zone');
  expect(await log.locator('a[href*="/event_id/"]').count()).toBeGreaterThanOrEqual(5);
  expect(await log.getByRole('img').evaluate((image) => image.decode().then(() => image.naturalWidth))).toBeGreaterThan(
    500,
  );
  if (process.env.SHIPPY_SCREENSHOT) await page.screenshot({ path: process.env.SHIPPY_SCREENSHOT });

  await page.getByRole('button', { name: 'CSV' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    log.getByRole('link', { name: /\.csv/ }).click(),
  ]);
  expect(Buffer.concat(await (await download.createReadStream()).toArray()).toString()).toContain('/event_id/');
  await page.getByLabel('Message', { exact: true }).fill('and Ghana?');
  await page.keyboard.press('Enter');
  await log
    .getByText(/Ghanaian.*apparent fishing events/)
    .first()
    .waitFor();
  expect(errors).toEqual([]);
});

test('the demo refuses foreign Host and Origin headers, and Ctrl-C leaves no process behind', async () => {
  const demo = await startService('demo', {});
  const statusWith = async (headers) =>
    (await once(request(demo.url, { headers, agent: false }).end(), 'response'))[0].resume().statusCode;
  expect(
    await Promise.all([{}, { host: 'other.example' }, { origin: 'https://other.example' }].map(statusWith)),
  ).toEqual([200, 403, 403]);
  const started = descendantsOf(demo.child.pid);
  expect(started.length).toBeGreaterThan(3);
  expect((await demo.stop('SIGINT')).code).toBe(0);
  await expect.poll(() => started.filter(isRunning)).toEqual([]);
});

test("`ask --demo` uses the model, and nothing of a real deployment's on the same Redis", async () => {
  const script = (asked) =>
    lastResult(asked)
      ? says(`I count ${lastResult(asked).count} events.`)
      : runs('events', 'search', '--region', 'Fiji', '--when', '7d');
  const model = await startFakeModel(script);
  onTestFinished(model.close);
  const real = testEnvironment({ ...model.environment, SHIPPY_DATA_DIR: '/nonexistent' });
  const { code, stdout } = await run('shippy', ['ask', '--demo', 'how busy is Fiji?'], real);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/I count \d+ events.*approximate zone/s)]);
  const { redis, prefix } = testBackbone(real);
  expect(await redis.keys(`${prefix}:record:*`)).toEqual([]);
});
