import { duration, figure } from '../rig/figures.ts';
import { engines } from '../rig/support.ts';
import type { PeerFigures } from './contain.ts';
import { PEERS, type PeerName } from './install.ts';
import { IDLE_SESSIONS } from './method.ts';
import { BURST, measureBurst, measureIdle, measureRecovery } from './shippy-service.ts';
import { measureMemory, type Turns, timeTurns } from './shippy-turns.ts';

export interface Line {
  measure: string;
  shippy: string;
  peer?: string;
  /** How many times Shippy's figure the peer's is. */
  ratio?: number;
  target: string;
  /** Undefined if a figure that it needs was not measured. */
  met?: boolean;
}

type Peers = Partial<Record<PeerName, PeerFigures>>;

export interface Row {
  /** The figures of each peer that it compares with. */
  needs: Partial<Record<PeerName, keyof PeerFigures>>;
  /** How often the peer and Shippy are measured in turn. The round with the median ratio counts. */
  rounds?: number;
  measure(peers: Peers): Promise<Line[]>;
}

/** Shippy's figure, and the words that show it. */
type Measured = [value: number, shown: string];

/** A row whose target is at most one part in so many of each peer's figure. */
function against(
  measure: string,
  name: keyof PeerFigures,
  parts: Partial<Record<PeerName, number>>,
  measureShippy: () => Promise<Measured | undefined>,
): Row {
  const targets = Object.entries(parts) as [PeerName, number][];
  const show = name === 'sessionMib' ? mebibytes : duration;
  return {
    needs: Object.fromEntries(targets.map(([peer]) => [peer, name])),
    async measure(peers) {
      const [ours, shippy = 'No engine was given'] = (await measureShippy()) ?? [];
      return targets.map(([peer, part], index) => {
        const theirs = peers[peer]?.[name];
        const ratio = ours === undefined || theirs === undefined ? undefined : theirs / ours;
        return {
          ...(index === 0 ? { measure, shippy } : { measure: '', shippy: '' }),
          peer: `${PEERS[peer].title} ${theirs === undefined ? 'not run' : show(theirs)}`,
          target: `at most 1/${part}`,
          ...(ratio !== undefined && { ratio, met: ratio >= part }),
        };
      });
    },
  };
}

const mebibytes = (value: number): string => `${figure(value)} MiB`;

function warmBesideCold(warm: Turns, cold: string): Measured {
  console.error(`  The stand-ins used ${duration(warm.standInMs)} of CPU in a turn of ${duration(warm.ms)}.`);
  return [warm.ms, `**${duration(warm.ms)}** (${cold})`];
}

async function firstAnswer(engine?: 'docker' | 'kubernetes'): Promise<Measured | undefined> {
  if (engine && !engines.SANDBOXES[engine].atHand) return undefined;
  const [warm, cold] = [await timeTurns({ pool: true, engine }), await timeTurns({ pool: false, engine })];
  return warmBesideCold(warm, `empty pool ${duration(cold.ms)}; the service's first ${duration(warm.firstOfAllMs)}`);
}

export const ROWS: Record<string, Row> = {
  first: against(
    'First answer in a new session, from the warm pool',
    'firstMs',
    { pi: 10, openclaw: 200 },
    firstAnswer,
  ),
  docker: against('The same on Docker', 'firstMs', { pi: 4 }, () => firstAnswer('docker')),
  kubernetes: against('The same on Kubernetes', 'firstMs', { pi: 4 }, () => firstAnswer('kubernetes')),
  cold: against('First answer with an empty pool, in CPU time', 'firstCpuMs', { pi: 2 }, async () => {
    const { cpuMs } = await timeTurns({ pool: false });
    return [cpuMs, `**${duration(cpuMs)}**`];
  }),
  'follow-up': {
    ...against('A follow-up', 'followUpMs', { openclaw: 5 }, async () => {
      const turns = await timeTurns({ pool: true, oneThread: true });
      return warmBesideCold(turns, `the thread's and the service's first ${duration(turns.firstOfAllMs)}`);
    }),
    // Either side's turns are over within seconds, so one slow spell of the machine would decide a single round.
    rounds: 5,
  },
  memory: against('Memory (PSS) per idle session', 'sessionMib', { pi: 2.5, openclaw: 30 }, async () => {
    const { sessionMib, serviceMib } = await measureMemory();
    const whole = `the whole service with ${IDLE_SESSIONS} sessions ${mebibytes(serviceMib)}`;
    return [sessionMib, `**${mebibytes(sessionMib)}** (${whole})`];
  }),
  burst: {
    needs: {},
    async measure() {
      const { lost, repeated, slowestAcknowledgementMs: slowest, lastAnswerMs } = await measureBurst();
      return [
        {
          measure: `${BURST.sessions} new sessions in ${duration(BURST.withinMs)}: lost`,
          shippy: `**${lost}** (all over in ${duration(lastAnswerMs)})`,
          ...{ target: 'none', met: lost === 0 },
        },
        { measure: 'Their turns run twice', shippy: `**${repeated}**`, target: 'none', met: repeated === 0 },
        {
          measure: 'Their slowest acknowledgement',
          ...{ shippy: `**${duration(slowest)}**`, target: 'within 1 s', met: slowest <= 1000 },
        },
      ];
    },
  },
  recovery: {
    needs: {},
    async measure() {
      const ms = await measureRecovery();
      const measure = "A killed worker's questions answered, at worst";
      return [{ measure, shippy: `**${duration(ms)}**`, target: 'within 15 s', met: ms <= 15_000 }];
    },
  },
  idle: {
    needs: {},
    async measure() {
      const { settling, resting } = await measureIdle();
      const percent = resting * 100;
      const shippy = `**${percent.toFixed(2)}%** of a core (${(settling * 100).toFixed(2)}% in the 75 s after an answer)`;
      return [{ measure: 'Idle service, without Redis', shippy, target: 'under 0.5%', met: percent < 0.5 }];
    },
  },
};
