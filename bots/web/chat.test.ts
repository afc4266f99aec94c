import { existsSync, readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { paragraph } from '../../core/answer.ts';
import { assetPath } from '../../core/assets.ts';
import { loadFile } from '../../core/files.ts';
import { startBotsRig } from '../../test/support/bots-rig.ts';

const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium';

test.skipIf(!existsSync(executablePath))(
  'the chat page shows answers as text, with map, buttons and files',
  async () => {
    const rig = await startBotsRig(undefined, { demo: { examples: ['dark Ghana'] } });
    const browser = await chromium.launch({ executablePath });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const complaints = [];
    page.on('console', (line) => complaints.push(line.text())).on('pageerror', (error) => complaints.push(error));
    const button = (name) => page.getByRole('button', { name, exact: true });
    await page.goto(rig.url);

    await button('dark Ghana').click();
    const request = await rig.next();
    await button('Stop').waitFor();
    const markup = '<img src=x onerror=alert(1)>';
    const table = { type: 'table', columns: ['Vessel'], rows: [[{ text: markup, url: 'javascript:alert(1)' }]] };
    const files = [
      await rig.file(request, 'dark.csv', 'id'),
      await rig.file(request, 'map.png', readFileSync(assetPath('infra/teams/color.png')), 'image/png'),
    ];
    const buttons = [{ action: 'export', label: 'KML', value: 'kml' }];
    await rig.answer(request, { blocks: [paragraph(markup), table], buttons }, { files });
    await page.getByRole('cell', { name: markup }).waitFor();
    await page.reload();
    expect(await page.getByAltText('A map').evaluate((image) => image.decode().then(() => image.naturalWidth))).toBe(
      192,
    );
    expect([await page.locator('img').count(), await page.getByRole('link').allTextContents()]).toEqual([
      1,
      ['dark.csv'],
    ]);

    await button('KML').click();
    expect(await rig.next()).toMatchObject({
      threadKey: request.threadKey,
      content: { action: 'export', value: 'kml' },
    });

    await button('New thread').click();
    await page.setInputFiles('#files', { name: 'sector.kml', mimeType: 'text/xml', buffer: Buffer.from('<kml/>') });
    await page.getByRole('textbox').fill('area add North');
    await page.keyboard.press('Enter');
    const { threadKey, content } = await rig.next();
    expect(threadKey).not.toBe(request.threadKey);
    expect([content.text, String(await loadFile(rig.backbone.store, content.attachments[0]))]).toEqual([
      'area add North',
      '<kml/>',
    ]);
    expect(complaints).toEqual([]);
  },
);
