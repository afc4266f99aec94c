import type { Address } from '../../core/request.ts';
import type { Draft } from './brief.ts';
import type { Subscription } from './subscriptions.ts';

export interface Post extends Draft {
  reply: string;
  /** The earlier post that this one replies to. */
  under?: { reply: string; thread: Address };
}

/** What a run of a digest or alert comes to. */
export interface RunOutcome {
  posts: Post[];
  health?: Subscription['health'];
}
