import { randomBytes } from 'node:crypto';
import type { Account } from './accounts.ts';
import { DAY } from './time.ts';

export interface Tokens {
  /** Revokes every earlier token of the account. Undefined for a wrong login. */
  issue(
    username: string,
    password: string,
  ): { access_token: string; expires_in: number; token_type: string } | undefined;
  holder(authorization: string | undefined): Account | undefined;
}

export function createTokens(accounts: Account[], now: () => number): Tokens {
  const issued = new Map<Account, { token: string; expiresAt: number }>();
  return {
    issue(username, password) {
      const account = accounts.find((each) => each.username === username && each.password === password);
      if (!account) return undefined;
      const token = randomBytes(15).toString('hex');
      issued.set(account, { token, expiresAt: now() + DAY });
      return { access_token: token, expires_in: DAY / 1000, token_type: 'Bearer' };
    },
    holder: (authorization) =>
      accounts.find((account) => {
        const { token, expiresAt } = issued.get(account) ?? { token: account.token, expiresAt: Infinity };
        return authorization === `Bearer ${token}` && now() < expiresAt;
      }),
  };
}
