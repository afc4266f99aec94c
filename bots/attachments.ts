import pRetry from 'p-retry';
import { saveFile } from '../core/files.ts';
import { type Language, say } from '../core/language.ts';
import type { FileRef } from '../core/request.ts';
import type { Store } from '../core/store.ts';
import { statusFailure } from './http.ts';
import { PHRASES } from './phrases.ts';
import { type Attachment, failedWith, type Platform } from './platform.ts';

export const MAX_ATTACHMENT_MB = 20;
const MAX_ATTACHMENTS = 10;

/** Undefined if the file is too large. */
async function download(platform: Platform, attachment: Attachment): Promise<Buffer | undefined> {
  const response = await platform.download(attachment);
  if (!response.ok) throw statusFailure(response);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_ATTACHMENT_MB * 2 ** 20) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Stores all of a message's files, or says to its sender why not. */
export async function fetchAttachments(
  { store, platform, owner, language }: { store: Store; platform: Platform; owner: string; language: Language },
  attachments: Attachment[],
): Promise<{ files: FileRef[]; fault?: string }> {
  const refuse = (fault: string): { files: FileRef[]; fault: string } => ({ files: [], fault });
  if (attachments.length > MAX_ATTACHMENTS) return refuse(say(PHRASES.tooMany, language, { count: MAX_ATTACHMENTS }));
  const files: FileRef[] = [];
  for (const attachment of attachments) {
    const { name, mediaType } = attachment;
    const retrying = { retries: 2, minTimeout: 300, shouldRetry: (error: Error) => !failedWith(error, 'refused') };
    const bytes = await pRetry(() => download(platform, attachment), retrying).catch(() => null);
    if (bytes === null) return refuse(say(PHRASES.notFetched, language, { name }));
    if (bytes === undefined) return refuse(say(PHRASES.tooLarge, language, { name, size: MAX_ATTACHMENT_MB }));
    files.push(await saveFile(store, owner, { name, mediaType }, bytes));
  }
  return { files };
}
