import * as z from 'zod';
import type { Operation } from '../operation.ts';

export interface Flag {
  /** The field's name in the input schema. */
  key: string;
  /** As typed, such as `--min-length`. */
  name: string;
  kind: 'text' | 'number' | 'switch';
  repeats: boolean;
  required: boolean;
  description: string;
  choices?: string[];
  fallback?: unknown;
}

export const OUT_FLAG: Flag = {
  key: 'out',
  name: '--out',
  kind: 'text',
  repeats: false,
  required: false,
  description: 'Where to write the whole result as JSON. Default: a new file in the working folder.',
};

const KINDS: Record<string, Flag['kind']> = { boolean: 'switch', number: 'number', integer: 'number' };

const known = new WeakMap<Operation, readonly Flag[]>();

export function flagsOf(operation: Operation): readonly Flag[] {
  const flags = known.get(operation) ?? readFlags(operation);
  known.set(operation, flags);
  return flags;
}

function readFlags(operation: Operation): Flag[] {
  const schema = z.toJSONSchema(operation.input, { io: 'input', unrepresentable: 'any' });
  return Object.entries(schema.properties ?? {}).map(([key, property]) => {
    const field = property as z.core.JSONSchema.JSONSchema;
    const value = (field.items ?? field) as z.core.JSONSchema.JSONSchema;
    return {
      key,
      name: `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
      kind: KINDS[String(value.type)] ?? 'text',
      repeats: field.type === 'array',
      required: schema.required?.includes(key) ?? false,
      description: field.description ?? '',
      choices: value.enum?.map(String),
      fallback: field.default,
    };
  });
}
