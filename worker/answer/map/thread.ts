import { parentPort, workerData } from 'node:worker_threads';
import { createPainter } from './picture.ts';
import type { MapOrder } from './renderer.ts';

const paint = createPainter(workerData.dataDir);

// A rejection ends the thread, and the renderer reports it.
parentPort?.on('message', async (order: MapOrder) => parentPort?.postMessage(await paint(order)));
