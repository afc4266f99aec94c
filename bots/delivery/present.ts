import { type Answer, type Block, note } from '../../core/answer.ts';
import { answerText } from '../../core/answer-text.ts';
import { loadFile, saveFile } from '../../core/files.ts';
import { say } from '../../core/language.ts';
import { type Address, type FileRef, userOf } from '../../core/request.ts';
import { PHRASES } from '../phrases.ts';
import { failedWith, type Message, type Picture, PlatformError, type Posted } from '../platform.ts';
import { DOWNLOAD_HOURS } from '../web/downloads.ts';
import type { Errand } from './errand.ts';
import type { Contents } from './ledger.ts';
import { makeSafe } from './safe-text.ts';
import { shorten } from './shorten.ts';

const OVERFLOW = { name: 'answer.txt', mediaType: 'text/plain' };
const STAGING_TRIES = 4;

/** Best first. An embedded picture outlasts its link, but can make a message too large. */
type Form = 'embedded' | 'linked' | 'plain';

async function overflowOf({ backbone, reply, entry, record }: Errand, answer: Answer): Promise<FileRef> {
  if (entry.overflow) return { id: entry.overflow, ...OVERFLOW };
  const file = await saveFile(backbone.store, userOf(reply.person), OVERFLOW, Buffer.from(answerText(answer)));
  await record({ overflow: file.id });
  return file;
}

async function pictureOf(errand: Errand, file: FileRef, form: Form): Promise<Picture | undefined> {
  const png = await loadFile(errand.backbone.store, file);
  if (!png || !errand.platform.showsPicture(png)) return undefined;
  const url = form === 'embedded' ? `data:image/png;base64,${png.toString('base64')}` : errand.downloads.link(file);
  return { url, description: file.description ?? file.name };
}

function linksTo({ downloads }: Errand, files: FileRef[], { language }: Answer): Block[] {
  if (files.length === 0) return [];
  const links = files.flatMap((file) => [{ text: '  ' }, { text: file.name, url: downloads.link(file) }]);
  return [{ type: 'note', line: [{ text: say(PHRASES.downloads, language, { hours: DOWNLOAD_HOURS }) }, ...links] }];
}

interface Draft {
  message: Message;
  /** The files that the message neither shows nor links to. */
  toUpload: FileRef[];
}

async function draft(errand: Errand, contents: Contents, form: Form, canUpload: boolean): Promise<Draft> {
  const plain = form === 'plain';
  const { platform, entry, reply } = errand;
  const answer = makeSafe(contents.answer, errand.mayLink);
  const map = plain || canUpload ? undefined : contents.files.findLast((file) => file.mediaType === 'image/png');
  const picture = map && (await pictureOf(errand, map, form));
  const files = contents.files.filter((file) => !(picture && file === map));
  const awaitsUpload = (file: FileRef): boolean => canUpload && entry.uploads[file.id] === undefined;
  const links = (all: FileRef[]): Block[] => {
    const linked = all.filter((file) => !awaitsUpload(file) && entry.uploads[file.id] !== 'done');
    return makeSafe({ ...answer, blocks: linksTo(errand, linked, answer) }, errand.mayLink).blocks;
  };
  const messageOf = (shown: Answer): Message => ({ reply: reply.id, answer: shown, picture, plain });

  const whole = messageOf({ ...answer, blocks: [...answer.blocks, ...links(files)] });
  if (platform.fits(whole)) return { message: whole, toUpload: files.filter(awaitsUpload) };
  files.push(await overflowOf(errand, answer));
  const closing = [note(say(PHRASES.shortened, answer.language, OVERFLOW)), ...links(files)];
  const short = shorten(answer, closing, (each) => platform.fits(messageOf(each)));
  return { message: messageOf(short), toUpload: files.filter(awaitsUpload) };
}

/** Sends the best form that the platform takes. Returns the files still to upload. */
async function sendDraft(
  errand: Errand,
  contents: Contents,
  canUpload: boolean,
  send: (message: Message) => Promise<void>,
): Promise<FileRef[]> {
  async function attempt(form: Form): Promise<FileRef[]> {
    const { message, toUpload } = await draft(errand, contents, form, canUpload);
    try {
      await send(message);
      return toUpload;
    } catch (err) {
      if (!failedWith(err, 'refused') || form === 'plain') throw err;
      errand.backbone.log.warn({ err, reply: errand.reply.id }, 'falling back to a simpler message');
      return attempt(form === 'embedded' && message.picture ? 'linked' : 'plain');
    }
  }
  return attempt('embedded');
}

/** False if the file may not have appeared. Showing a file cannot safely be repeated, so it then goes as a link. */
async function upload(errand: Errand, file: FileRef, thread: Address): Promise<boolean> {
  const { platform, entry, send, record } = errand;
  const mark = (state: 'tried' | 'done'): Promise<void> => record({ uploads: { ...entry.uploads, [file.id]: state } });
  const bytes = await loadFile(errand.backbone.store, file);
  if (!bytes) return true;
  let tries = 0;
  try {
    const show = await send(async () => {
      if (++tries > STAGING_TRIES) throw new PlatformError('refused', 'the upload keeps failing');
      return platform.stageFile?.(file, bytes);
    });
    await mark('tried');
    await send(async () => show?.(thread), ['busy']);
    await mark('done');
    return true;
  } catch (err) {
    if (!(err instanceof PlatformError)) throw err;
    errand.backbone.log.warn({ err, reply: errand.reply.id }, 'linking to a file that could not be uploaded');
    await mark('tried');
    return false;
  }
}

/** Makes a posted message show the contents. Safe to repeat. */
export async function fill(errand: Errand, posted: Posted, contents: Contents): Promise<void> {
  const { platform, send } = errand;
  const update = (message: Message): Promise<void> => send(() => platform.update(posted, message));
  const toUpload = await sendDraft(errand, contents, platform.stageFile !== undefined, update);
  if (!(await uploadAll(errand, toUpload, posted))) await fill(errand, posted, contents);
}

async function uploadAll(errand: Errand, files: FileRef[], posted: Posted): Promise<boolean> {
  let allShown = true;
  for (const file of files) if (!(await upload(errand, file, posted.thread))) allShown = false;
  return allShown;
}

/** Adds files to a message that already shows the rest of `contents`. */
export async function addFiles(errand: Errand, posted: Posted, contents: Contents, files: FileRef[]): Promise<void> {
  const { uploads } = errand.entry;
  const untried = files.filter((file) => uploads[file.id] === undefined);
  const canUpload = errand.platform.stageFile && files.every((file) => uploads[file.id] !== 'tried');
  if (!(canUpload && (await uploadAll(errand, untried, posted)))) await fill(errand, posted, contents);
}

/** A whisper cannot be updated, so one that got no response is taken as shown rather than sent twice. */
export async function whisper(errand: Errand, contents: Contents): Promise<void> {
  const { platform, reply, send } = errand;
  await sendDraft(errand, contents, false, (message) =>
    send(() => platform.whisper(reply.address, reply.person, message), ['busy', 'down']).catch((error) => {
      if (!failedWith(error, 'unanswered')) throw error;
    }),
  );
}
