import type { Resource } from '../catalog.ts';
import type { Operation } from '../operation.ts';
import { type Flag, flagsOf, OUT_FLAG } from './flags.ts';
import { columns } from './overview.ts';

export function resourceHelp(resource: Resource, operations: readonly Operation[]): string {
  return `Usage: skylight ${resource.name} OPERATION [flags]

${resource.description}

Operations:
${columns(operations.map(({ name, description }) => [name, description.split('\n')[0] ?? '']))}

Flags and examples: skylight ${resource.name} OPERATION --help`;
}

export function operationHelp(operation: Operation): string {
  return `Usage: ${usageOf(operation)}

${operation.description}

${columns([...argumentsOf(operation), [`${OUT_FLAG.name} FILE`, OUT_FLAG.description]])}

Examples:
  ${examplesOf(operation).join('\n  ')}`;
}

export function usageOf(operation: Operation): string {
  const flags = flagsOf(operation);
  const positionals = (operation.positionals ?? [])
    .flatMap((key) => flags.filter((flag) => flag.key === key))
    .map((flag) => (flag.required ? placeholder(flag) : `[${placeholder(flag)}]`));
  return ['skylight', operation.resource, operation.name, ...positionals, '[flags]'].join(' ');
}

/** Each positional and flag as it is typed, with its meaning. */
export function argumentsOf(operation: Operation): [string, string][] {
  return flagsOf(operation).map((flag) => {
    const positional = operation.positionals?.includes(flag.key);
    const value = { text: ' VALUE', number: ' N', switch: '' }[flag.kind];
    const hasFallback = flag.fallback !== undefined && flag.fallback !== false && String(flag.fallback) !== '';
    const meaning = [
      flag.description.replace(/\.?$/, '.'),
      flag.choices && `One of: ${flag.choices.join(', ')}.`,
      flag.repeats && !positional && 'May repeat.',
      flag.required && !positional && 'Required.',
      hasFallback && `Default: ${flag.fallback}.`,
    ];
    return [positional ? placeholder(flag) : flag.name + value, meaning.filter(Boolean).join(' ')];
  });
}

export function examplesOf({ resource, name, examples }: Operation): string[] {
  const quoted = (word: string) => (/^[\w.,:/=+-]+$/.test(word) ? word : `"${word.replace(/["$`\\]/g, '\\$&')}"`);
  return examples.map((args) => ['skylight', resource, name, ...args.map(quoted)].join(' '));
}

const placeholder = (flag: Flag): string => flag.key.toUpperCase() + (flag.repeats ? '...' : '');
