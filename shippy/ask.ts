import { writeFile } from 'node:fs/promises';
import { askFromTerminal } from '../bots/terminal.ts';
import type { Answer } from '../core/answer.ts';
import { answerText } from '../core/answer-text.ts';
import { loadFile } from '../core/files.ts';
import { type Environment, SetupError } from '../core/settings.ts';
import { withLifetime } from './lifetime.ts';
import { privateBackbone, syntheticSea } from './private-run.ts';
import { startConfiguredWorker } from './start-worker.ts';

const PERSON = { platform: 'terminal', tenant: 'local', id: 'you' } as const;

function realSea(): { environment: Environment; token: string } {
  const token = process.env.SKYLIGHT_TOKEN?.trim();
  if (!token)
    throw new SetupError('SKYLIGHT_TOKEN is not set. Set it to your Skylight token, or try "shippy ask --demo".');
  return { environment: process.env, token };
}

/** A vessel's name is anybody's text, and must not steer the terminal. */
function print(answer: Answer): void {
  console.log(`${answerText(answer).replace(/(?!\n)\p{Cc}/gu, ' ')}\n`);
}

export function ask(text: string, demo = false): Promise<void> {
  return withLifetime(async (lifetime) => {
    const sea = demo ? await syntheticSea(lifetime) : realSea();
    const { backbone, environment } = await privateBackbone(
      { ...sea.environment, SHIPPY_WARM_SANDBOXES: '1' },
      lifetime,
    );
    const worker = await startConfiguredWorker(backbone, environment, { token: sea.token, synthetic: demo });
    lifetime.defer(() => worker.close(0));
    const reply = await Promise.race([askFromTerminal(backbone, PERSON, text, print), lifetime.stopped]);
    if (!reply) throw new SetupError('Stopped before there was an answer.');
    print(reply.answer);
    for (const file of reply.files) {
      await writeFile(file.name, (await loadFile(backbone.store, file)) ?? '', { flag: 'wx' });
      console.log(`Saved ${file.name}`);
    }
  });
}
