import { constants, getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { createPainter } from './picture.ts';
import type { MapOrder } from './renderer.ts';

// On Linux a priority is a thread's own. Drawing then never takes a core from the delivery of a text.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const paint = createPainter(workerData.dataDir);

// A rejection ends the thread, and the renderer reports it.
parentPort?.on('message', async (order: MapOrder) => parentPort?.postMessage(await paint(order)));
