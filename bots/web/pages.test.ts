import { expect, onTestFinished, test, vi } from 'vitest';
import { userOf } from '../../core/request.ts';
import { signInUrl, ticketRecord } from '../../core/sign-in.ts';
import { startBotsRig } from '../../test/support/bots-rig.ts';
import { startFakeSlack } from '../../test/support/fake-slack.ts';
import { createDownloads, DOWNLOAD_HOURS } from './downloads.ts';

const person = { platform: 'slack', tenant: 'T1', id: 'U1', name: '<script>Ana</script>' };

async function setUpSignIn(language = 'en') {
  const rig = await startBotsRig(await startFakeSlack());
  await rig.backbone.store.set(ticketRecord('secret'), { person, language });
  const received = [];
  const worker = rig.backbone.calls.serve({
    async signIn({ ticket, credentials }) {
      received.push({ ticket, ...credentials });
      return ['rejected', 'skylight_failed'].includes(credentials.token)
        ? { type: credentials.token }
        : { type: 'accepted', code: '123456' };
    },
  });
  onTestFinished(() => worker.close());
  const url = signInUrl(rig.url, 'secret');
  async function submit(form) {
    const response = await fetch(url, { method: 'POST', body: form && new URLSearchParams(form) });
    return `${response.status} ${await response.text()}`;
  }
  return { rig, url, received, submit };
}

test('the sign-in page names the chat user, warns about passwords, and is not used up by being opened', async () => {
  const { url } = await setUpSignIn();
  await fetch(url);
  const response = await fetch(url);
  const html = await response.text();
  expect(html).toContain('&#60;script&#62;Ana&#60;/script&#62; (slack:T1:U1)');
  expect(html).toMatch(/disconnects that account&#39;s other integrations/);
  expect(response.headers.get('cache-control')).toBe('no-store');
  expect(response.headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
  expect((await fetch(`${url}x`)).status).toBe(410);
});

test('credentials go to the worker, and the page shows the code or what went wrong', async () => {
  const { received, submit } = await setUpSignIn('es');
  expect(await submit({ token: ' "Bearer a.b\n.c" ' })).toMatch(/^200.*Falta un paso.*login 123456/s);
  expect(await submit({ username: ' ana ', password: ' p&ss ' })).toMatch(/^200/);
  expect(received).toEqual([
    { ticket: 'secret', type: 'token', token: 'a.b.c' },
    { ticket: 'secret', type: 'password', username: 'ana', password: ' p&ss ' },
  ]);
  expect(await submit({ token: 'rejected' })).toMatch(/^400.*Skylight no lo aceptó.*<form/s);
  expect(await submit({ token: 'skylight_failed' })).toMatch(/^503.*No se pudo comprobar/s);
  for (const form of [{ username: 'ana' }, undefined]) expect(await submit(form)).toMatch(/^400.*Introduzca un token/s);
  expect(await submit({ token: 'x'.repeat(40_000) })).toBe('413 Payload Too Large');
});

test('a download link works until it expires or its owner says forget, and not when altered', async () => {
  const rig = await startBotsRig(await startFakeSlack());
  const downloads = createDownloads(rig.backbone, rig.url);
  const file = await rig.file({ person }, 'Galápagos #1.csv', 'id');
  const link = downloads.link(file);
  const response = await fetch(link);
  expect([await response.text(), response.headers.get('content-disposition')]).toEqual([
    'id',
    expect.stringMatching(/^attachment/),
  ]);

  const clock = vi.spyOn(Date, 'now').mockReturnValueOnce(Date.now() - DOWNLOAD_HOURS * 3600_000);
  const old = downloads.link(file);
  clock.mockRestore();
  for (const bad of [old, link.replace('.csv', '.html'), link.replace('/files/', '/files/AAAA')]) {
    expect((await fetch(bad)).status).toBe(404);
  }
  await rig.backbone.store.eraseOwnedBy(userOf(person));
  expect((await fetch(link)).status).toBe(404);
});

test('only the demo has the chat page', async () => {
  const { url } = await startBotsRig(await startFakeSlack());
  const responses = [fetch(url), fetch(`${url}/chat.js`), fetch(`${url}/chat/messages`, { method: 'POST' })];
  expect((await Promise.all(responses)).map(({ status }) => status)).toEqual([404, 404, 404]);
});
