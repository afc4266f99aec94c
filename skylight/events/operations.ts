import { aggregateEvents } from './aggregate.ts';
import { getEvents } from './get.ts';
import { searchEvents } from './search.ts';

export const operations = [searchEvents, getEvents, aggregateEvents];
