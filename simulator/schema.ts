import { readFileSync } from 'node:fs';
import {
  type ASTVisitor,
  assertObjectType,
  buildSchema,
  type DocumentNode,
  GraphQLError,
  type GraphQLSchema,
  NoSchemaIntrospectionCustomRule,
  parse,
  specifiedRules,
  type ValidationContext,
  validate,
} from 'graphql';
import type { Viewpoint } from './event-search.ts';
import { apiError } from './filters.ts';
import { operations } from './operations.ts';
import { EVENT_DETAIL_TYPES, type EventRecord } from './records.ts';
import type { Tokens } from './tokens.ts';

interface RequestContext {
  tokens: Tokens;
  /** Absent without a valid token. */
  view: Viewpoint | undefined;
}

function answer(field: string, args: { username: string; password: string }, context: RequestContext): unknown {
  if (field === 'getToken') {
    const token = context.tokens.issue(args.username, args.password);
    if (!token) throw apiError('Wrong username or password', 'UNAUTHENTICATED');
    return token;
  }
  const operation = operations[field];
  if (!operation) throw apiError(`The simulator does not serve ${field}`, 'NOT_IMPLEMENTED');
  if (!context.view) throw apiError('The token is missing, expired or revoked', 'UNAUTHENTICATED');
  return operation(args as never, context.view);
}

export function loadSchema(): GraphQLSchema {
  // This path is right from simulator/ and from dist/ alike.
  const schema = buildSchema(readFileSync(new URL('../simulator/skylight.graphql', import.meta.url), 'utf8'));
  for (const field of Object.values(assertObjectType(schema.getQueryType()).getFields())) {
    field.resolve = (_root, args, context: RequestContext) => answer(field.name, args, context);
  }
  const { eventDetails } = assertObjectType(schema.getType('EventV2')).getFields();
  if (eventDetails) {
    eventDetails.resolve = (event: EventRecord) => ({
      ...event.eventDetails,
      __typename: EVENT_DETAIL_TYPES[event.eventType],
    });
  }
  return schema;
}

const ATTESTED_TYPES = new Set([
  ...['String', 'Int', 'Float', 'Boolean', 'ID', 'DateFilter', 'KeywordFilter', 'EventType', 'EventV2Vessel'],
  ...['DetectionType', 'VesselCategory', 'SearchEventsV2Input', 'SearchAOIsInput', 'SearchSatelliteFramesV2Input'],
  ...['SearchTrackSubpathsInput', 'SearchLastKnownPositionsInput', 'GetVesselHistoryInput'],
  ...['VesselLocationPredictionInput', 'GetNearestCoastlineInput', ...Object.values(EVENT_DETAIL_TYPES)],
]);

/** The schema file has to guess some names. A query that spells one out would probably fail on the real service. */
function noGuessedNames(context: ValidationContext): ASTVisitor {
  const refuse = (name: string): void =>
    context.reportError(new GraphQLError(`"${name}" is not known to exist in Skylight's schema.`));
  return {
    NamedType({ name }) {
      if (!ATTESTED_TYPES.has(name.value)) refuse(name.value);
    },
    Field({ name }) {
      if (name.value === '_placeholder') refuse(name.value);
    },
  };
}

/** Throws a GraphQLError for a query that is malformed or does not fit the schema. */
export function checkedQuery(schema: GraphQLSchema, query: string): DocumentNode {
  const document = parse(query);
  const [error] = validate(schema, document, [...specifiedRules, NoSchemaIntrospectionCustomRule, noGuessedNames]);
  if (error) throw error;
  return document;
}
