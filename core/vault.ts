import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';

// A sealed value is: format version (1 byte), key id (4), nonce (12), tag (16), AES-256-GCM ciphertext.
const FORMAT = 1;
const NONCE_AT = 5;
const TAG_AT = 17;
const BODY_AT = 33;

/** `context` is authenticated with the value, so a value copied to another Redis key does not open. */
export interface Vault {
  seal(plain: Uint8Array | string, context: string): Buffer;
  open(sealed: Buffer, context: string): Buffer;
}

function headerOf(key: Buffer): Buffer {
  return Buffer.from([
    FORMAT,
    ...createHash('sha256')
      .update(key)
      .digest()
      .subarray(0, NONCE_AT - 1),
  ]);
}

/** Seals with `current`, and opens what any of the keys sealed. */
export function createVault(current: Buffer, previous: Buffer[] = []): Vault {
  const header = headerOf(current);
  const keys = new Map([current, ...previous].map((key) => [headerOf(key).toString('hex'), key]));
  return {
    seal(plain, context) {
      const nonce = randomBytes(TAG_AT - NONCE_AT);
      const cipher = createCipheriv('aes-256-gcm', current, nonce).setAAD(Buffer.from(context));
      const body = [cipher.update(plain), cipher.final()];
      return Buffer.concat([header, nonce, cipher.getAuthTag(), ...body]);
    },
    open(sealed, context) {
      if (sealed[0] !== FORMAT) throw new Error(`A stored record has format ${sealed[0]}. Upgrade Shippy to read it.`);
      const key = keys.get(sealed.toString('hex', 0, NONCE_AT));
      if (!key) throw new Error('A stored record was sealed with another key. Add it to SHIPPY_PREVIOUS_SECRET_KEYS.');
      const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(NONCE_AT, TAG_AT));
      decipher.setAAD(Buffer.from(context)).setAuthTag(sealed.subarray(TAG_AT, BODY_AT));
      return Buffer.concat([decipher.update(sealed.subarray(BODY_AT)), decipher.final()]);
    },
  };
}
