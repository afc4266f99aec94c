import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { digest } from '../core/digest.ts';
import { SetupError } from '../core/settings.ts';

/** What makes the agent this agent: its soul and its skills. */
export interface Bundle {
  /** The same bytes on every turn, so that it caches. */
  system: string;
  /** Every skill's text, by name, for `load_skill`. */
  skills: Record<string, string>;
  /** By `soul` and by skill. Each ends in a digest of the text, so an edit shows even if its number was not raised. */
  versions: Record<string, string>;
}

/** An answer's versions have these keys beside those of the skills. */
const RESERVED_NAMES = ['soul', 'model', 'shippy'];

/** The agentskills.io front matter, in which `metadata` holds strings. */
const frontMatterSchema = z.object({
  name: z
    .string()
    .max(64)
    .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'must be lower-case words joined by hyphens'),
  description: z.string().min(1).max(1024),
  metadata: z.object({ version: z.string().default('0'), preload: z.stringbool().default(false) }).prefault({}),
});

interface Page {
  name: string;
  description: string;
  preload: boolean;
  version: string;
  body: string;
}

async function readPage(path: string, isSkill: boolean): Promise<Page> {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path)).replaceAll('\r\n', '\n');
    const [, head = '', body = text] = /^\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)(.*)$/s.exec(text) ?? [];
    if (isSkill && head === '') throw new Error('It must open with a name and a description between two --- lines.');
    const { name, description, metadata } = frontMatterSchema.parse({
      ...(!isSkill && { name: 'soul', description: 'soul' }),
      // Every value stays text, so that version 1.10 is not read as 1.1.
      ...parse(head, { schema: 'failsafe' }),
    });
    if (isSkill && name !== basename(dirname(path))) throw new Error("Its name must be the same as its folder's.");
    if (isSkill && RESERVED_NAMES.includes(name)) throw new Error(`A skill cannot be named "${name}".`);
    if (body.trim() === '') throw new Error('It holds no instructions.');
    const version = `${metadata.version}+${digest(text).slice(0, 8)}`;
    return { name, description, version, preload: metadata.preload, body: body.trim() };
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new SetupError(`${path} cannot be used. Mend it, or check SHIPPY_AGENT_DIR.\n${cause}`, { cause: error });
  }
}

export async function loadBundle(folder: string): Promise<Bundle> {
  const soul = await readPage(join(folder, 'soul/SOUL.md'), false);
  const entries = await readdir(join(folder, 'skills'), { withFileTypes: true }).catch((cause: unknown) => {
    throw new SetupError(`SHIPPY_AGENT_DIR (${folder}) has no skills folder.`, { cause });
  });
  const names = entries.filter((entry) => !entry.isFile() && !entry.name.startsWith('.')).map((entry) => entry.name);
  const skills = await Promise.all(
    names.sort().map((name) => readPage(join(folder, 'skills', name, 'SKILL.md'), true)),
  );
  const onDemand = skills.filter((skill) => !skill.preload);
  const index = onDemand.map(({ name, description }) => `- ${name}: ${description}`).join('\n');
  const sections = [soul, ...skills.filter((skill) => skill.preload)].map((page) => page.body);
  return {
    system: [...sections, ...(index ? [`# Skills to load with load_skill\n\n${index}`] : [])].join('\n\n'),
    skills: Object.fromEntries(skills.map(({ name, body }) => [name, body])),
    versions: Object.fromEntries([soul, ...skills].map(({ name, version }) => [name, version])),
  };
}
