import { exportOperations } from './export.ts';
import { linkOperations } from './links.ts';

export const operations = [...exportOperations, ...linkOperations];
