import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { MODEL, type Peer } from './peer.ts';

const FLAGS = ['--mode', 'rpc', '--offline', '--provider', 'anthropic', '--model', MODEL];

export const pi: Peer = {
  async configure({ home, packageDir, modelUrl, spawn }) {
    const folder = join(home, '.pi/agent');
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, 'models.json'), JSON.stringify({ providers: { anthropic: { baseUrl: modelUrl } } }));

    return () => {
      const offline = { PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1' };
      const child = spawn([join(packageDir, 'dist/bundle/cli.js'), ...FLAGS], offline);
      const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

      /** Returns all that pi printed, up to its first event of the type `last`. */
      async function send(command: object, last: string): Promise<string> {
        child.stdin.write(`${JSON.stringify(command)}\n`);
        let printed = '';
        for (;;) {
          const { value, done } = await lines.next();
          if (done) throw new Error('pi ended.');
          printed += value;
          if (JSON.parse(value).type === last) return printed;
        }
      }

      return {
        child,
        ready: send({ type: 'get_state' }, 'response'),
        ask: (message) => send({ type: 'prompt', message }, 'agent_settled'),
      };
    };
  },
};
