import type { Router } from 'express';
import { z } from 'zod';
import type { Answer } from '../core/answer.ts';
import { type Address, type Audience, addressSchema, type Person, type Request } from '../core/request.ts';

export type Failure =
  /** Rate-limited: not done, and worth repeating. */
  | 'busy'
  /** The platform is down, or does not accept the bot's credentials at present. */
  | 'down'
  /** No response came, so it may have been done. */
  | 'unanswered'
  /** The conversation does not exist or does not have the bot. */
  | 'gone'
  /** The message to update has been deleted. */
  | 'deleted'
  /** Anything else. The same call would fail again. */
  | 'refused';

export class PlatformError extends Error {
  constructor(
    readonly failure: Failure,
    message: string,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

export function failedWith(error: unknown, ...failures: Failure[]): error is PlatformError {
  return error instanceof PlatformError && failures.includes(error.failure);
}

export interface Picture {
  /** The PNG itself as a data URL, or a download link. */
  url: string;
  description: string;
}

export interface Message {
  /** The id that its buttons carry back. */
  reply: string;
  answer: Answer;
  picture?: Picture;
  /** Text alone, for when the platform has refused the rich form. */
  plain?: boolean;
}

export const postedSchema = z.object({
  id: z.string(),
  /** Where to post in order to reply in its thread. */
  thread: addressSchema,
});
export type Posted = z.infer<typeof postedSchema>;

export const attachmentSchema = z.object({ name: z.string(), mediaType: z.string(), url: z.string() });
export type Attachment = z.infer<typeof attachmentSchema>;

export type Profile = Pick<Request, 'guest' | 'language'> & Pick<Person, 'name'>;

/** What intake and delivery need of a chat platform. Each call is made once, and fails with a `PlatformError`. */
export interface Platform {
  profile(person: Person, address: Address): Promise<Profile>;
  audience(address: Address, person: Person): Promise<Audience>;
  /** Refuses a host that is not the platform's. */
  download(attachment: Attachment): Promise<Response>;

  fits(message: Message): boolean;
  showsPicture(png: Buffer): boolean;
  /** What can be spared from the platform's allowance of updates, which answers need. */
  progressUpdatesPerMinute: number;
  /** In an address without a thread, the message begins one. */
  post(address: Address, message: Message): Promise<Posted>;
  update(posted: Posted, message: Message): Promise<void>;
  /** Shows a message in the conversation to one person. It cannot be updated and need not last. */
  whisper(address: Address, person: Person, message: Message): Promise<void>;
  /** The person's direct conversation with the bot, which may be the one given. */
  directWith(person: Person, from: Address): Promise<Address>;
  /** Sends the bytes unseen, and returns the call that shows the file. Without it, files go as links. */
  stageFile?(file: { name: string; description?: string }, bytes: Buffer): Promise<(thread: Address) => Promise<void>>;
}

export interface Adapter {
  platform: Platform;
  router: Router;
  isReady(): boolean;
  close(): Promise<void>;
}

/** An entry in a route: the id of the person who used a slash command or a button there, out of others' sight. */
export const ASIDE = 'aside';
/** An entry in a route: the id of the one reply that the platform shows there to the asker alone. */
export const TARGETED = 'targeted';
