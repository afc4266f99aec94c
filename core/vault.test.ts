import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { createVault } from './vault.ts';

const [key, otherKey] = [randomBytes(32), randomBytes(32)];

test('a value opens only under its own name, and only unchanged', () => {
  const vault = createVault(key);
  const sealed = vault.seal('token', 'account:ana');
  expect(vault.open(sealed, 'account:ana').toString()).toBe('token');
  expect(() => vault.open(sealed, 'account:ben')).toThrow();
  for (const at of sealed.keys()) {
    const changed = Buffer.from(sealed);
    changed[at] ^= 1;
    expect(() => vault.open(changed, 'account:ana')).toThrow();
  }
});

test('a new key opens older values only while the old key is listed', () => {
  const sealed = createVault(key).seal('token', 'name');
  expect(createVault(otherKey, [key]).open(sealed, 'name').toString()).toBe('token');
  expect(() => createVault(otherKey).open(sealed, 'name')).toThrow('SHIPPY_PREVIOUS_SECRET_KEYS');
});
