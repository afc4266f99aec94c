import { abridge } from './cli/abridge.ts';
import { parseArgs } from './cli/parse.ts';
import { exitCodeOf, type Failure, SkylightError } from './errors.ts';
import type { Files, Host } from './host.ts';
import type { Outcome, Summary } from './result.ts';
import { createResultText } from './result-text.ts';

const PARTIAL_EXIT_CODE = 5;

/** Runs one command, touching nothing but `host`. Rejects only when `host.signal` aborts it, or on a bug. */
export async function runSkylight(args: string[], host: Host): Promise<Outcome> {
  try {
    const invocation = await parseArgs(args);
    if (invocation.type === 'help') return invocation;
    const { operation, input, out } = invocation;
    const queriedAt = host.now().toISOString();
    const text = createResultText();
    // A host that holds the whole file in memory has no room for a second copy of it.
    const running = operation.run(input, host, host.files.writeInParts && text.prepare);
    const { records, details, boundary, figures, ...report } = await running.finally(text.stop);
    const summary: Summary = {
      command: `${operation.resource} ${operation.name}`,
      args,
      file: out ?? `${operation.resource}-${operation.name}-${uniqueStamp(queriedAt)}.json`,
      ...report,
      count: report.count ?? records.length,
      complete: report.complete ?? true,
      queriedAt,
      private: report.private ?? false,
      notes: report.notes ?? [],
      credits: report.credits ?? [],
      figures: { ...figures },
    };
    const file = await save(host.files, summary.file, text.parts({ ...summary, details, boundary }, records));
    const exitCode = summary.complete ? 0 : PARTIAL_EXIT_CODE;
    return { type: 'result', exitCode, summary: abridge({ ...summary, file }) };
  } catch (error) {
    host.signal?.throwIfAborted();
    const failure = failureOf(error);
    return { type: 'failure', exitCode: exitCodeOf(failure), failure };
  }
}

/** What is wrong with a command line, if anything. Runs nothing, so area names and dates are not resolved. */
export function checkArgs(args: string[]): Promise<Failure | undefined> {
  return parseArgs(args).then(() => undefined, failureOf);
}

function failureOf(error: unknown): Failure {
  if (error instanceof SkylightError) return error.failure;
  throw error;
}

function uniqueStamp(time: string): string {
  return `${time.replace(/[-:]|\.\d+/g, '')}-${Math.random().toString(36).slice(2, 8)}`;
}

function save(files: Files, name: string, parts: Iterable<string>): Promise<string> {
  return (
    files.writeInParts?.(name, parts) ??
    files.write(name, Buffer.concat(Array.from(parts, (part) => Buffer.from(part))))
  );
}
