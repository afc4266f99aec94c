import { text } from 'node:stream/consumers';
import { readSettings, SetupError, sharedSettings } from '../core/settings.ts';
import { SkylightError } from '../skylight/errors.ts';
import { type Accounts, accountsOf } from '../worker/accounts/accounts.ts';
import { workerSettings } from '../worker/settings.ts';
import { connect } from './connect.ts';
import { unlessStopped } from './lifetime.ts';

function withAccounts(use: (accounts: Accounts) => Promise<void>): Promise<void> {
  return unlessStopped(async (lifetime) => {
    const settings = readSettings(sharedSettings.extend(workerSettings.shape), process.env);
    await use(accountsOf({ backbone: await connect(settings, lifetime), settings }));
  });
}

/** In the letter case that the platform itself uses, or the link would match nobody. */
function parseUser(typed: string): string {
  const [, platform = '', ids = ''] = /^(slack|teams):([\w.-]+:[\w.-]+)$/i.exec(typed.trim()) ?? [];
  if (!ids) throw new SetupError(`"${typed}" is not a user. Write slack:TEAM:USER or teams:TENANT:OBJECT_ID.`);
  return platform.toLowerCase() === 'slack' ? `slack:${ids.toUpperCase()}` : `teams:${ids.toLowerCase()}`;
}

export async function link(typed: string): Promise<void> {
  const user = parseUser(typed);
  if (process.stdin.isTTY) console.error('Paste the token, then press Enter and Ctrl-D.');
  const token = (await text(process.stdin)).trim().replace(/^Bearer\s+/i, '');
  if (!/^[!-~]+$/.test(token)) throw new SetupError('Standard input must hold one Skylight token and nothing else.');
  const credentials = { type: 'token', token } as const;
  await withAccounts(async (accounts) => {
    await accounts.verify(credentials).catch((error: unknown) => {
      if (!(error instanceof SkylightError)) throw error;
      if (error.failure.kind === 'not_signed_in')
        throw new SetupError('Skylight did not accept that token. Nothing was stored.');
      console.error(`The token could not be checked, and is stored as it is. ${error.message}`);
    });
    await accounts.link(user, credentials);
    console.log(`Linked ${user}.`);
  });
}

export function unlink(typed: string): Promise<void> {
  const user = parseUser(typed);
  return withAccounts(async (accounts) => {
    if (!(await accounts.unlink(user)))
      throw new SetupError(`${user} is not signed in. "shippy accounts list" shows who is.`);
    console.log(`Unlinked ${user}.`);
  });
}

export function list(): Promise<void> {
  return withAccounts(async (accounts) => {
    const lines = (await accounts.list()).map(({ user, kind, linkedAt }) => `${user}\t${kind}\t${linkedAt}`);
    console.log(lines.sort().join('\n') || 'Nobody is signed in.');
  });
}
