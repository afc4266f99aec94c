import { badInput } from '../errors.ts';

/** A file's text, without any byte-order mark. Bytes do not say which older encoding they are in, so only UTF-8 is read. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw badInput('not_utf8', 'The file is not UTF-8 text. Save it again as UTF-8; in Excel that is "CSV UTF-8".');
  }
}
