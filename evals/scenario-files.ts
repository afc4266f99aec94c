import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type Document, isNode, LineCounter, parseDocument, visit } from 'yaml';
import { SetupError } from '../core/settings.ts';
import { type Scenario, scenarioSchema } from './scenario.ts';
import { type Fault, faultsIn } from './scenario-faults.ts';

const EXTENSION = /\.ya?ml$/i;
const MAX_BYTES = 256 * 1024;

/** Where the path, or as much of it as exists, begins. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  const node = document.getIn(path, true);
  if (isNode(node) && node.range) return node.range[0];
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0;
}

/** YAML reads `boat #2` as `boat` and a comment, and `*now*` as a reference. */
function misreadTexts(document: Document, source: string): [number, string][] {
  const found: [number, string][] = [];
  visit(document, {
    Alias: (_, { range }) => void found.push([range?.[0] ?? 0, 'Text that starts with "*" needs quotes.']),
    Scalar(_, { type, range }) {
      if (type !== 'PLAIN' || !range || !/^ +#\S/.test(source.slice(range[1], range[2]))) return;
      found.push([range[0], 'The text is cut at "#". Put it in quotes, or a space after the "#" of a comment.']);
    },
  });
  return found;
}

/** Throws every mistake at once, each with its line and its mend. */
export function parseScenario(typed: string, file: string): Scenario {
  const source = typed.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false });
  const refuse = (faults: [offset: number, message: string][]): void => {
    const lines = faults.map(([offset, message]) => `${file}:${lineCounter.linePos(offset).line}: ${message}`);
    if (lines.length > 0) throw new SetupError(lines.join('\n'));
  };
  const located = ({ path, message }: Fault): [number, string] => [
    offsetOf(document, path),
    `"${String(path.findLast((part) => typeof part === 'string') ?? basename(file))}" ${message}`,
  ];

  const mend = 'Indent with spaces, and put quotes around text that holds a colon or starts with a sign.';
  refuse(document.errors.slice(0, 1).map(({ pos, message }) => [pos[0], `${message}. ${mend}`]));
  refuse(misreadTexts(document, source));
  const parsed = scenarioSchema.safeParse(document.toJS(), { reportInput: true });
  refuse(
    (parsed.error?.issues ?? []).map((issue) =>
      located({
        path: issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path,
        message: issue.input === undefined ? 'is missing. Add it.' : issue.message,
      }),
    ),
  );
  const scenario = { ...(parsed.data as Scenario), id: basename(file).replace(EXTENSION, ''), source };
  refuse([...faultsIn(scenario)].map(located));
  return scenario;
}

async function readScenario(file: string): Promise<Scenario> {
  if ((await stat(file)).size > MAX_BYTES) throw new SetupError(`${file} is over 256 KB. Split the scenario.`);
  const source = new TextDecoder().decode(await readFile(file));
  if (source.includes('\ufffd') || source.includes('\0'))
    throw new SetupError(`${file} is not UTF-8. Save it as that.`);
  if (!/^[a-z\d][\w-]*$/i.test(basename(file).replace(EXTENSION, ''))) {
    throw new SetupError(`${file} needs a name of letters, digits and hyphens, which becomes the scenario's id.`);
  }
  return parseScenario(source, file);
}

/** One file, or all of a folder's. */
export async function loadScenarios(path: string): Promise<Scenario[]> {
  const found = await stat(path).catch((cause: unknown) => {
    throw new SetupError(`${path} does not exist. Give --scenarios a YAML file or a folder of them.`, { cause });
  });
  const names = found.isDirectory() ? (await readdir(path)).filter((name) => EXTENSION.test(name)).sort() : [''];
  const outcomes = await Promise.allSettled(names.map((name) => readScenario(join(path, name))));
  const faults = outcomes.flatMap((each) => (each.status === 'rejected' ? [(each.reason as Error).message] : []));
  const scenarios = outcomes.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
  const twin = scenarios.find(({ id }, at) => scenarios[at + 1]?.id === id);
  if (twin) faults.push(`${path} has two files named ${twin.id}. Rename one.`);
  if (faults.length > 0) throw new SetupError(faults.join('\n'));
  return scenarios;
}
