import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { assetPath } from '../../../core/assets.ts';
import type { Language } from '../../../core/language.ts';

const IDLE_MS = 60_000;
const DEADLINE_MS = 30_000;
const HEAP_MB = 1024;

export interface MapOrder {
  /** The result files of `mappedRuns`, in that order and unparsed. */
  files: Uint8Array[];
  /** Event ids in the order of the answer's table, when that is not the summary's own. */
  numbered?: string[];
  language: Language;
}

export interface MapPicture {
  png: Uint8Array;
  /** The alt text. */
  description: string;
}

export interface MapRenderer {
  /** Undefined when the files hold nothing to draw. Rejects when drawing fails; the next order starts afresh. */
  render(order: MapOrder): Promise<MapPicture | undefined>;
  close(): Promise<void>;
}

/** Draws one map at a time in a thread of its own, which starts on first use and ends when idle. */
export function createMapRenderer({ dataDir }: { dataDir: string }): MapRenderer {
  const inTurn = pLimit(1);
  const closing = new AbortController();
  let thread: Worker | undefined;
  let idle: NodeJS.Timeout | undefined;

  async function endThread(): Promise<void> {
    const ending = thread;
    thread = undefined;
    clearTimeout(idle);
    await ending?.terminate();
  }

  function startThread(): Worker {
    const started = new Worker(assetPath('dist/map-thread.js'), {
      workerData: { dataDir },
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    });
    // The order in hand hears of an error through `once`. One that came later would otherwise end the process.
    return started.on('error', () => {});
  }

  async function draw(order: MapOrder): Promise<MapPicture | undefined> {
    closing.signal.throwIfAborted();
    clearTimeout(idle);
    thread ??= startThread();
    const late = new AbortController();
    const deadline = setTimeout(() => late.abort(), DEADLINE_MS);
    try {
      thread.postMessage(order);
      const [picture] = await once(thread, 'message', { signal: AbortSignal.any([closing.signal, late.signal]) });
      idle = setTimeout(endThread, IDLE_MS);
      return picture;
    } catch (error) {
      await endThread();
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }

  return {
    render: (order) => inTurn(draw, order),
    close() {
      closing.abort();
      return endThread();
    },
  };
}
